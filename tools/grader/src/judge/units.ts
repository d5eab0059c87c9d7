import { runInNewContext } from "node:vm";
import type { Compare } from "../assignment/model.ts";
import { GraderError } from "../base/errors.ts";
import { splitLines } from "../base/text.ts";

export interface Rules {
  compare: Compare;
  ignoreCase: boolean;
  only?: string;
}

/** What is compared: a line, or with `only` a match. Two are equal if their keys are. */
export interface Unit {
  key: string;
  /** As printed, with its newline. */
  text: string;
  line: number;
}

const normalForms: Record<Compare, (line: string) => string> = {
  exact: (line) => line,
  lines: (line) => line.trimEnd(),
  loose: (line) => line.trim().replace(/[ \t\r]+/g, " "),
};

export function unitsOf(output: string, { compare, ignoreCase, only }: Rules): Unit[] {
  const normal = normalForms[compare];
  let units = splitLines(output).map((text, i) => ({ key: normal(text), text, line: i + 1 }));
  if (compare === "loose") units = units.filter(({ key }) => key !== "");
  if (compare === "lines") while (units.at(-1)?.key === "") units.pop();
  if (only !== undefined) {
    const pattern = new RegExp(only, ignoreCase ? "gmi" : "gm");
    units = matchesIn(units, compare === "exact" ? "" : "\n", pattern);
  }
  return ignoreCase ? units.map((unit) => ({ ...unit, key: unit.key.toLowerCase() })) : units;
}

/** The pattern sees the lines in their normal form, so it need not allow for spacing itself. */
function matchesIn(lines: Unit[], newline: string, pattern: RegExp): Unit[] {
  const text = lines.map(({ key }) => key + newline).join("");
  let [passed, end] = [0, 0];
  return search(text, pattern).map(({ 0: key, index }) => {
    while (end <= index) end += (lines[passed++]?.key.length ?? text.length) + newline.length;
    return { key, text: `${key.replace(/\n$/, "")}\n`, line: lines[passed - 1]?.line ?? 1 };
  });
}

const patternSeconds = 10;

/** A pattern can take for ever on output that its author never imagined. */
function search(text: string, pattern: RegExp): RegExpExecArray[] {
  const find = () => [...text.matchAll(pattern)].filter(([match]) => match !== "");
  try {
    return runInNewContext("find()", { find }, { timeout: patternSeconds * 1000 });
  } catch {
    throw new GraderError(`the "only" pattern gave up on this output after ${patternSeconds} s`);
  }
}

export const sameUnits = (a: Unit[], b: Unit[]): boolean =>
  a.length === b.length && a.every(({ key }, index) => key === b[index]?.key);
