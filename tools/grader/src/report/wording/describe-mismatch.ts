import { count } from "../../base/text.ts";
import type { LineMismatch, LookAlike, Mismatch } from "../../model/cause.ts";
import { type Phrase, say } from "./phrase.ts";

const quoted = (text: string) => (text === "" ? "a blank line" : `"${text}"`);

export function describeMismatch(output: string, mismatch: Mismatch): Phrase {
  const subject = output === "stdout" ? say`the output` : say`${output}`;
  switch (mismatch.how) {
    case "empty":
      return say`${subject} is empty`;
    case "stops":
      return say`${subject} stops after line ${mismatch.after} of ${mismatch.of}`;
    case "lacks-blank-lines":
      return say`${subject} lacks ${count(mismatch.count, "blank line")} at its end`;
    case "lacks-match": {
      const { want, afterLine } = mismatch;
      return say`${subject} lacks ${quoted(want)}${afterLine ? ` after line ${afterLine}` : ""}`;
    }
  }

  const [want, got] = [quoted(mismatch.want), quoted(mismatch.got)];
  const line = say`line ${mismatch.line}${output === "stdout" ? "" : ` of ${output}`}`;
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
    indent: say`only the indent differs on ${line}`,
    spacing: say`only the spacing differs on ${line}`,
    order: say`the right lines in the wrong order: ${line} should be ${want}, not ${got}`,
    "line-missing": say`${want} is missing before ${line}`,
    "line-extra": say`${line}, ${got}, should not be there`,
    different: say`${line} should be ${want}, not ${got}${describeLookAlike(mismatch.lookAlike)}`,
  };
  return phrases[mismatch.how];
}

function describeLookAlike(lookAlike: LookAlike | undefined): string {
  if (lookAlike === undefined) return "";
  const code = (point: number) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  return ` (character ${lookAlike.column} is ${code(lookAlike.got)}, not ${code(lookAlike.want)})`;
}
