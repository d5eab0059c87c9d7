import type { DiffRow } from "#model";
import { diffRows } from "./diff-rows.ts";
import { maxExcerpt } from "./excerpt.ts";
import { modeNamed } from "./modes.ts";
import { unitsOf } from "./units.ts";

/**
 * Makes an exact diff of two excerpts. Returns undefined if they are equal, or if either may have been
 * cut short.
 */
export function diffOfExcerpts(expected: string, actual: string): DiffRow[] | undefined {
  if (expected === actual || Math.max(expected.length, actual.length) >= maxExcerpt - 1)
    return undefined;
  const rules = { mode: modeNamed("exact"), ignoreCase: false };
  return diffRows(unitsOf(expected, rules), unitsOf(actual, rules), rules);
}
