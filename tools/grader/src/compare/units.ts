// Cuts an output into the pieces that are compared.
import { runInNewContext } from "node:vm";
import { GraderError } from "@goldleaf/base";
import type { Rules, Unit } from "./rules.ts";
import { compareNumbers } from "./tolerance.ts";

export const nounOf = ({ mode, only }: Rules): string => (only === undefined ? mode.noun : "match");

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

const patternSeconds = 10;

/** A pattern can take for ever on output that its author never imagined, so it has a time limit. */
function search(text: string, pattern: RegExp): RegExpExecArray[] {
  const find = () => [...text.matchAll(pattern)].filter(([match]) => match !== "");
  try {
    return runInNewContext("find()", { find }, { timeout: patternSeconds * 1000 });
  } catch {
    throw new GraderError(`the "only" pattern gave up on this output after ${patternSeconds} s`);
  }
}
