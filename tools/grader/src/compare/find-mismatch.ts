import { cut } from "@goldleaf/base";
import type { LineMismatch, Mismatch } from "#model";
import { firstDifference, sample, samples } from "./diff-rows.ts";
import type { Rules, Unit } from "./rules.ts";
import { compareNumbers } from "./tolerance.ts";
import { isMatch, nounOf } from "./units.ts";

/**
 * Describes how two outputs first differ, including differences that a diff would hide. Returns
 * undefined if they match. With `isPart`, the units are only those around the difference, so nothing is
 * said about the whole output.
 */
export function findMismatch(
  expected: Unit[],
  actual: Unit[],
  rules: Rules,
  isPart = false,
): Mismatch | undefined {
  const index = firstDifference(expected, actual, (a, b) => isMatch(a, b, rules));
  const [want, got] = [expected[index], actual[index]];
  const noun = nounOf(rules);
  const isShort = !isPart && actual.length > 0 && actual.length < expected.length;
  if (isShort && (rules.last !== undefined || (/word|number/.test(noun) && got === undefined))) {
    return { how: "too-few", noun, got: actual.length, want: expected.length };
  }

  if (got !== undefined) {
    const numbers = want && compareNumbers(want.key, got.key, rules);
    if (typeof numbers === "object") {
      const texts = { want: cut(numbers.want, 60), got: cut(numbers.got, 60) };
      return { how: "number", line: got.line, ...numbers, ...texts };
    }
    if (noun !== "line")
      return {
        how: noun === "number" ? "value" : noun,
        line: got.line,
        ...samples(want, got),
      };
    const how = classify(expected, actual, index, rules, isPart);
    const lookAlike = how === "different" ? lookAlikeIn(want?.text ?? "", got.text) : undefined;
    const worseLine = isSpacing(how)
      ? firstWorseLine(expected.slice(index), actual.slice(index), rules, isPart)
      : undefined;
    // A line that is missing or extra is quoted alone, and so from its start.
    const quotes = samples(/^line-/.test(how) ? undefined : want, got);
    return {
      how,
      line: got.line,
      got: quotes.got,
      want: quotes.want ?? sample(want),
      lookAlike,
      worseLine,
    };
  }

  if (want === undefined) return undefined;
  const last = actual.at(-1);
  if (rules.only !== undefined)
    return { how: "lacks-match", want: sample(want), afterLine: last?.line };
  if (isPart) return { how: "ends-before", want: sample(want), line: want.line };
  if (last === undefined)
    return noun === "number" ? { how: "no-number", want: sample(want) } : { how: "empty" };
  if (expected.slice(index).every(({ text }) => text.trim() === "")) {
    return { how: "lacks-blank-lines", count: expected.length - index };
  }
  return { how: "stops", after: expected[index - 1]?.line ?? 0, of: expected.at(-1)?.line ?? 0 };
}

/** What is wrong with the actual unit at `index`, which is the first that differs. */
function classify(
  expected: Unit[],
  actual: Unit[],
  index: number,
  rules: Rules,
  isPart: boolean,
): LineMismatch {
  const [want, got] = [expected[index], actual[index] as Unit];
  if (/[\0\p{Cs}]/u.test(got.text)) return "not-text";
  if (got.text.includes("\x1b") && !want?.text.includes("\x1b")) return "escape-codes";
  if (want === undefined) return "too-long";

  const areEqualAs = (form: (keys: string[]) => string[]) => {
    const [a, b] = [expected, actual].map((units) => form(units.map(({ key }) => key)).join("\n"));
    return !isPart && a === b;
  };
  if (areEqualAs((keys) => keys.map((key) => key.toLowerCase()))) return "letter-case";
  const spacing = classifySpacing(want.text, got.text);
  if (spacing !== undefined) return spacing;
  if (areEqualAs((keys) => keys.toSorted())) return "order";

  // Under `last`, a line that seems to be missing may only lie before the part that is compared.
  if (rules.last !== undefined) return "different";
  const wantComes = actual.slice(index).some((unit) => isMatch(want, unit, rules));
  const gotComes = expected.slice(index).some((unit) => isMatch(unit, got, rules));
  // If both have the same number of lines and the next lines match, this line is wrong rather than
  // missing or extra.
  const [nextWanted, nextGot] = [expected[index + 1], actual[index + 1]];
  const isInStep =
    expected.length === actual.length &&
    nextWanted &&
    nextGot &&
    isMatch(nextWanted, nextGot, rules);
  if (gotComes === wantComes || isInStep) return "different";
  return gotComes ? "line-missing" : "line-extra";
}

const bare = (text: string) => text.replace(/[ \t\r\n]/g, "");

const isSpacing = (how: Mismatch["how"]) => /^(newline-|space-)|^(indent|spacing)$|crlf$/.test(how);

/** Whether all that is wrong with the output is its white space or its letter case. */
export const isSlight = (mismatch: Mismatch): boolean =>
  mismatch.how === "letter-case" ||
  (isSpacing(mismatch.how) && !("worseLine" in mismatch && mismatch.worseLine));

/** The first line of the actual output that differs in more than white space. */
function firstWorseLine(expected: Unit[], actual: Unit[], rules: Rules, isPart: boolean) {
  const [want = [], got = []] = [expected, actual].map((all) => all.filter(({ key }) => bare(key)));
  const isAlike = (a: Unit, b: Unit) => isMatch(a, b, rules) || bare(a.key) === bare(b.key);
  const index = firstDifference(want, got, isAlike);
  const isSame = isPart ? !want[index] || !got[index] : !want[index] && !got[index];
  return isSame ? undefined : (got[index]?.line ?? (actual.at(-1)?.line ?? 0) + 1);
}

function classifySpacing(want: string, got: string): LineMismatch | undefined {
  if (bare(want) !== bare(got)) return undefined;
  if (want === `${got}\n`) return "newline-missing";
  if (got === `${want}\n`) return "newline-extra";
  if (got === want.replace("\n", "\r\n")) return "crlf";
  if (want === got.replace("\n", "\r\n")) return "golden-crlf";
  if (want.trimEnd() === got.trimEnd()) {
    return got.length > want.length ? "space-extra" : "space-missing";
  }
  return want.trim() === got.trim() ? "indent" : "spacing";
}

/** A curly quote or a no-break space looks just like the plain one. */
function lookAlikeIn(wantText: string, gotText: string) {
  const index = firstDifference(wantText, gotText);
  const [want = 0, got = 0] = [wantText, gotText].map((text) => text.codePointAt(index));
  return want < 128 && got < 128 ? undefined : { column: index + 1, want, got };
}
