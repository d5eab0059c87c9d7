import { count, revealing } from "@goldleaf/base";
import type { LineMismatch, LookAlike, Mismatch } from "#model";
import { ownWords, type Phrase, say } from "./phrase.ts";

const quoted = (text: string) => (text === "" ? "a blank line" : `"${revealing(text)}"`);

export function describeMismatch(output: string, mismatch: Mismatch): Phrase {
  const subject = output === "stdout" ? say`the output` : say`${output}`;
  const lineOf = (line: number) => say`line ${line}${output === "stdout" ? "" : ` of ${output}`}`;
  switch (mismatch.how) {
    case "empty":
      return say`${subject} is empty`;
    case "no-number":
      return say`${subject} has no number, and should have ${mismatch.want}`;
    case "lacks-text": {
      const { want, nearly } = mismatch;
      const hint = nearly
        ? `; it has that text with other ${nearly === "spacing" ? "spacing" : "letter case"}`
        : "";
      return say`${subject} does not contain ${quoted(want)}${ownWords(hint)}`;
    }
    case "lacks-pattern":
      return say`nothing in ${subject} matches the pattern /${mismatch.pattern}/`;
    case "bytes": {
      const { offset, wantSize, gotSize, want, got } = mismatch;
      const hex = (byte: number) => `0x${byte.toString(16).padStart(2, "0")}`;
      const size = `${count(gotSize, "byte")}, ${gotSize === wantSize ? "as it should" : `and should have ${count(wantSize, "byte")}`}`;
      if (want === undefined || got === undefined)
        return say`${subject} has ${size}; it is right up to offset ${offset}, where it ${want === undefined ? "should end" : "ends"}`;
      return say`${subject} has ${size}; the first wrong byte is at offset ${offset}: ${hex(got)} should be ${hex(want)}`;
    }
    case "stops":
      return say`${subject} stops after line ${mismatch.after} of ${mismatch.of}`;
    case "ends-before":
      return say`${subject} stops before ${quoted(mismatch.want)}, which is on line ${mismatch.line} of the answer`;
    case "lacks-blank-lines":
      return say`${subject} lacks ${count(mismatch.count, "blank line")} at its end`;
    case "too-few": {
      const { noun, got, want } = mismatch;
      return say`${subject} has only ${got} of the ${want} ${noun}${noun === "match" ? "es" : "s"} that are compared`;
    }
    case "match":
    case "value":
    case "word": {
      const { want, got } = mismatch;
      const should =
        want === undefined ? "comes after the end of the answer" : `should be ${quoted(want)}`;
      return say`on ${lineOf(mismatch.line)}, ${{ word: "the word ", value: "the number ", match: "" }[mismatch.how]}${quoted(got)} ${should}`;
    }
    case "number": {
      const { want, got, off, allowed } = mismatch;
      // Both figures get more digits until they no longer look equal.
      const digits = [3, 6, 9].find((n) => off.toPrecision(n) !== allowed.toPrecision(n)) ?? 15;
      const [by, most] = [off, allowed].map((value) => Number(value.toPrecision(digits)));
      return say`on ${lineOf(mismatch.line)}, ${got} should be ${want}: it is off by ${`${by}`}, and at most ${`${most}`} is allowed`;
    }
    case "lacks":
    case "surplus": {
      const { noun, text, times, wanted, line } = mismatch;
      const thing = text === "" ? "a blank line" : `the ${noun} "${text}"`;
      if (times === 0) return say`${subject} lacks ${thing}`;
      if (wanted === 0) return say`on ${lineOf(line ?? 1)}, ${thing} should not be there`;
      if (times === wanted) return say`${subject} has nothing left to match ${thing}`;
      return say`${subject} has ${thing} ${count(times, "time")}, not ${wanted}`;
    }
    case "lacks-match": {
      const { want, afterLine, isInOutput } = mismatch;
      const where = afterLine ? ` after the last answer on line ${afterLine}` : "";
      if (!isInOutput) return say`${subject} lacks ${quoted(want)}${where}`;
      return say`${subject} has ${quoted(want)}, but not in the form that this check looks for${where}`;
    }
  }

  const [want, got] = [quoted(mismatch.want), quoted(mismatch.got)];
  const line = lineOf(mismatch.line);
  const { worseLine } = mismatch;
  const only = ownWords(worseLine ? "" : "only ");
  const phrases: Record<LineMismatch, Phrase> = {
    "not-text": say`${line} holds bytes that are not text`,
    "escape-codes": say`${line} holds terminal escape codes, such as for colour`,
    "too-long": say`${subject} should end before line ${mismatch.line}, which is ${got}`,
    "letter-case": say`only letter case differs: ${line} should be ${want}`,
    "newline-missing": say`the newline at the end of ${line} is missing`,
    "newline-extra": say`${line} should not end with a newline`,
    crlf: say`${line} ends in CRLF, not LF`,
    "golden-crlf": say`${line} ends in LF, but the golden's in CRLF`,
    "space-extra": say`a space at the end of ${line}`,
    "space-missing": say`a missing space at the end of ${line}`,
    indent: say`${only}the indent differs on ${line}`,
    spacing: say`${only}the spacing differs on ${line}`,
    order: say`the right lines in the wrong order: ${line} should be ${want}, not ${got}`,
    "line-missing": say`${want} is missing before ${line}`,
    "line-extra": say`${line}, ${got}, should not be there`,
    different: say`${line} should be ${want}, not ${got}${describeLookAlike(mismatch.lookAlike)}`,
  };
  const phrase = phrases[mismatch.how];
  return worseLine ? say`${phrase}, and the text itself differs on line ${worseLine}` : phrase;
}

function describeLookAlike(lookAlike: LookAlike | undefined): string {
  if (lookAlike === undefined) return "";
  const code = (point: number) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  return ` (character ${lookAlike.column} is ${code(lookAlike.got)}, not ${code(lookAlike.want)})`;
}
