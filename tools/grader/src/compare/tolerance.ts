// Compares two lines, or two words, so that the numbers in them need only be close.
import type { Rules } from "./units.ts";

const number = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;

/** A word must be a number as a whole, as in programming contests. */
const wholeWord = new RegExp(`^(${number})$`);

/** Within a line, digits that are part of a name, such as `x2`, are no number. Nor is a full stop. */
const withinLine = /(?<![\w.])([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)/;

/** The text between the numbers is at the even places, and the numbers are at the odd ones. */
export const splitAtNumbers = (key: string, { mode }: Rules): string[] =>
  key.split(mode.noun === "word" ? wholeWord : withinLine);

export interface NumberOff {
  want: string;
  got: string;
  off: number;
  allowed: number;
}

/** True if they match. If only numbers differ, the first that is too far off. Otherwise false. */
export function compareNumbers(wantKey: string, gotKey: string, rules: Rules): boolean | NumberOff {
  if (wantKey === gotKey || rules.tolerance === undefined) return wantKey === gotKey;
  const [wants, gots] = [splitAtNumbers(wantKey, rules), splitAtNumbers(gotKey, rules)];
  if (wants.length !== gots.length || wants.some((text, i) => i % 2 === 0 && text !== gots[i])) {
    return false;
  }
  const { absolute, relative } = rules.tolerance;
  for (let i = 1; i < wants.length; i += 2) {
    const [want = "", got = ""] = [wants[i], gots[i]];
    if (want === got) continue;
    const off = Math.abs(Number(got) - Number(want));
    if (!Number.isFinite(off)) return false;
    const allowed = Math.max(absolute, relative * Math.abs(Number(want)));
    // In binary, 1.1 - 1.0 is a hair over 0.1, which must still count as within 0.1.
    if (off > allowed * (1 + 1e-9)) return { want, got, off, allowed };
  }
  return true;
}
