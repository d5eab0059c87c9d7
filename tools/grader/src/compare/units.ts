// Cuts an output into the pieces that are compared.
import { runInNewContext } from "node:vm";
import { GraderError } from "../base/errors.ts";
import type { Comparison } from "../model/assignment.ts";
import { compareNumbers } from "./tolerance.ts";

/** A line, a word, or with `only` a match. Their keys are what is compared. */
export interface Unit {
  key: string;
  /** As printed, with its newline. */
  text: string;
  line: number;
}

/** One value of `compare`. */
export interface Mode {
  name: string;
  /** What counts, for an editor's help. */
  about: string;
  noun: "line" | "word";
  split(output: string): Unit[];
  /** Follows each key in the text that an `only` pattern searches. */
  separator: string;
}

export interface Rules extends Omit<Comparison, "mode"> {
  mode: Mode;
}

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
