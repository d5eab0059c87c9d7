// Compares two lines, or two words, so that the numbers in them need only be close.
import type { Rules } from "./rules.ts";

const number = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;

/** A word must be a number as a whole, as in programming contests. */
const wholeWord = new RegExp(`^(${number})$`);

/** Within a line, digits in a name such as `x2` are not a number, and a full stop is not part of one. */
const withinLine = /(?<![\w.])([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)/;

/** The text between the numbers is at the even places, and the numbers are at the odd ones. */
export function splitAtNumbers(key: string, { mode, only }: Rules): string[] {
  // A match of `only` may hold several words, or a label with its number.
  const isOneWord = mode.noun !== "line" && (only === undefined || wholeWord.test(key));
  return key.split(isOneWord ? wholeWord : withinLine);
}

export type Tolerance = NonNullable<Rules["tolerance"]>;

/** How far from the golden's number a program's may be. */
export const allowedAround = (want: number, { absolute, relative }: Tolerance): number =>
  Math.max(absolute, relative * Math.abs(want));

/**
 * `allowedAround`, with room for rounding. In binary, 1.1 - 1.0 is a hair over 0.1, and that hair grows
 * with the size of the numbers.
 */
export function reachAround(want: number, tolerance: Tolerance): number {
  const allowed = allowedAround(want, tolerance);
  return allowed && allowed + 2 * Number.EPSILON * (Math.abs(want) + allowed);
}

export interface NumberOff {
  want: string;
  got: string;
  off: number;
  allowed: number;
}

/**
 * Returns true if the two match. If they differ only in numbers, it returns the first that is too far
 * off, and otherwise false.
 */
export function compareNumbers(wantKey: string, gotKey: string, rules: Rules): boolean | NumberOff {
  if (wantKey === gotKey || rules.tolerance === undefined) return wantKey === gotKey;
  const [wants, gots] = [splitAtNumbers(wantKey, rules), splitAtNumbers(gotKey, rules)];
  if (wants.length !== gots.length || wants.some((text, i) => i % 2 === 0 && text !== gots[i])) {
    return false;
  }
  for (let i = 1; i < wants.length; i += 2) {
    const [want = "", got = ""] = [wants[i], gots[i]];
    if (want === got) continue;
    const off = Math.abs(Number(got) - Number(want));
    if (!Number.isFinite(off)) return false;
    if (off > reachAround(Number(want), rules.tolerance))
      return { want, got, off, allowed: allowedAround(Number(want), rules.tolerance) };
  }
  return true;
}
