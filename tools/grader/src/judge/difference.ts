import { count, cut } from "../base/text.ts";
import { firstDifference, sameKey } from "./diff.ts";
import type { Unit } from "./units.ts";

const quoted = ({ text }: Unit) =>
  text.trim() === "" ? "a blank line" : `"${cut(text.trim(), 60)}"`;

/** One sentence on how two outputs differ. What the eye would miss in a diff is named. */
export function describeDifference(
  subject: string,
  expected: Unit[],
  actual: Unit[],
  areMatches: boolean,
): string {
  const index = firstDifference(expected, actual, sameKey);
  const [want, got] = [expected[index], actual[index]];
  const alikeBut = (form: (keys: string[]) => string[]) => {
    const [a, b] = [expected, actual].map((units) => form(units.map(({ key }) => key)).join("\n"));
    return a === b;
  };

  if (got === undefined) {
    const last = actual.at(-1);
    if (want && areMatches) {
      return `${subject} lacks ${quoted(want)}${last ? ` after line ${last.line}` : ""}`;
    }
    if (last === undefined) return `${subject} is empty`;
    if (expected.slice(index).every(({ text }) => text.trim() === "")) {
      return `${subject} lacks ${count(expected.length - index, "blank line")} at its end`;
    }
    return `${subject} stops after line ${expected[index - 1]?.line} of ${expected.at(-1)?.line}`;
  }

  const line = `line ${got.line}${subject === "the output" ? "" : ` of ${subject}`}`;
  if (/[\0\p{Cs}]/u.test(got.text)) return `${line} holds bytes that are not text`;
  if (got.text.includes("\x1b") && !want?.text.includes("\x1b")) {
    return `${line} holds terminal escape codes, such as for colour`;
  }
  if (want === undefined)
    return `${subject} should end before line ${got.line}, which is ${quoted(got)}`;
  if (alikeBut((keys) => keys.map((key) => key.toLowerCase()))) {
    return `only letter case differs: ${line} should be ${quoted(want)}`;
  }
  const spacing = describeSpacing(line, want.text, got.text);
  if (spacing !== undefined) return spacing;
  if (alikeBut((keys) => keys.toSorted())) {
    return `the right lines in the wrong order: ${line} should be ${quoted(want)}, not ${quoted(got)}`;
  }

  const comesLater = (units: Unit[], { key }: Unit) =>
    units.slice(index).some((u) => u.key === key);
  const [wantComes, gotComes] = [comesLater(actual, want), comesLater(expected, got)];
  if (gotComes && !wantComes) return `${quoted(want)} is missing before ${line}`;
  if (wantComes && !gotComes) return `${line}, ${quoted(got)}, should not be there`;
  return `${line} should be ${quoted(want)}, not ${quoted(got)}${lookAlike(want.text, got.text)}`;
}

function describeSpacing(line: string, want: string, got: string): string | undefined {
  const bare = (text: string) => text.replace(/[ \t\r\n]/g, "");
  if (bare(want) !== bare(got)) return undefined;
  if (want === `${got}\n`) return `the newline at the end of ${line} is missing`;
  if (got === `${want}\n`) return `${line} should not end with a newline`;
  if (got === want.replace("\n", "\r\n")) return `${line} ends in CRLF, not LF`;
  if (want === got.replace("\n", "\r\n")) return `${line} ends in LF, but the golden's in CRLF`;
  if (want.trimEnd() === got.trimEnd()) {
    return `${got.length > want.length ? "a space" : "a missing space"} at the end of ${line}`;
  }
  if (want.trim() === got.trim()) return `only the indent differs on ${line}`;
  return `only the spacing differs on ${line}`;
}

/** A curly quote or a no-break space looks just like the plain one. */
function lookAlike(want: string, got: string): string {
  const column = firstDifference(want, got);
  const [a = 0, b = 0] = [want, got].map((text) => text.codePointAt(column));
  if (a < 128 && b < 128) return "";
  const code = (point: number) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
  return ` (character ${column + 1} is ${code(b)}, not ${code(a)})`;
}
