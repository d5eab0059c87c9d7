// Cuts an output into the pieces that are compared.

import type { Mode, Rules, Unit } from "./rules.ts";
import { withTimeLimit } from "./time-limit.ts";
import { compareNumbers } from "./tolerance.ts";

export const nounOf = ({ mode, only }: Rules): Mode["noun"] | "match" =>
  only === undefined ? mode.noun : "match";

export const isMatch = (want: Unit, got: Unit, rules: Rules): boolean =>
  compareNumbers(want.key, got.key, rules) === true;

export function unitsOf(output: string, { mode, ignoreCase, only, last }: Rules): Unit[] {
  let units = mode.split(output);
  if (only !== undefined) {
    units = matchesIn(units, mode.separator, new RegExp(only, ignoreCase ? "gmi" : "gm"));
  }
  if (last !== undefined) units = units.slice(-last);
  return ignoreCase ? units.map((unit) => ({ ...unit, key: unit.key.toLowerCase() })) : units;
}

/** The pattern searches the units' keys, so it need not allow for spacing itself. */
function matchesIn(units: Unit[], separator: string, pattern: RegExp): Unit[] {
  const text = units
    .map(({ key }) => key + separator)
    .join("")
    .slice(0, separator === " " ? -1 : undefined);
  let [passed, end] = [0, 0];
  return search(text, pattern).map(({ 0: key, index }) => {
    while (end <= index) end += (units[passed++]?.key.length ?? text.length) + separator.length;
    return { key, text: `${key.replace(/\n$/, "")}\n`, line: units[passed - 1]?.line ?? 1 };
  });
}

const search = (text: string, pattern: RegExp): RegExpExecArray[] =>
  withTimeLimit(text, () => [...text.matchAll(pattern)].filter(([match]) => match !== ""));
