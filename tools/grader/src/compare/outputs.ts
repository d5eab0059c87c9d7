// Which outputs of a case a group judges, and by what rules.

import { decodeFile, decodeOutput, hasMark } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import type { Case, Comparison } from "#model";
import { comparisonFor } from "#model";
import { modeNamed } from "./modes.ts";
import type { Rules, Unit } from "./rules.ts";
import { unitsOf } from "./units.ts";

export const isJudgedByProgram = ({ checker, interact }: Comparison): boolean =>
  checker !== undefined || interact !== undefined;

/** Whether a right answer may differ from its golden by more than white space and letter case. */
export const allowsOtherAnswers = (comparison: Comparison): boolean =>
  isJudgedByProgram(comparison) ||
  modeNamed(comparison.mode).noun !== "line" ||
  hasPartGoldens(comparison) ||
  [comparison.tolerance, comparison.anyOrder, comparison.last].some(Boolean);

/**
 * Whether the goldens are texts to search for in the output, so that they cannot be made by running the
 * reference.
 */
export const hasPartGoldens = (comparison: Comparison): boolean =>
  modeNamed(comparison.mode).search !== undefined && !isJudgedByProgram(comparison);

/** Whether the comparison looks only at selected pieces of an output, of which there may be none. */
export const picksPieces = ({ mode, only }: Comparison): boolean =>
  only !== undefined || modeNamed(mode).noun === "number";

/** The output that a checker or an interactive judge rules on. */
export const checkedOutput = ({ outputs }: Comparison): string => outputs?.[0] ?? "stdout";

/** Lists the outputs that are judged, with stdout first. */
export const judgedOutputs = (testCase: Case, comparison: Comparison): string[] =>
  [...testCase.expected.keys()]
    .filter((name) => comparisonFor(testCase, comparison).outputs?.includes(name) ?? true)
    .sort((a, b) => Number(b === "stdout") - Number(a === "stdout"));

/** A case's own `only` pattern applies just to stdout. Its other outputs use the group's pattern. */
export function rulesFor(output: string, testCase: Case, ofGroup: Comparison): Rules {
  const comparison = comparisonFor(testCase, ofGroup);
  const mode = modeNamed(comparison.mode);
  return {
    ...comparison,
    mode,
    only: (output === "stdout" ? testCase.only : undefined) ?? comparison.only,
    ...Object.fromEntries((mode.ignores ?? []).map((key) => [key, undefined])),
  };
}

/** `stderr` means the stream, unless the run has left a file of that name. */
export const isStream = (outcome: Outcome, name: string): boolean =>
  name === "stdout" || (name === "stderr" && !outcome.files.has(name));

/** Undefined if the program left no such file. */
export function actualOutput(outcome: Outcome, name: string): Buffer | undefined {
  if (isStream(outcome, name)) return name === "stdout" ? outcome.stdout : outcome.stderr;
  const entry = outcome.files.get(name);
  return entry?.kind === "file" ? entry.bytes : undefined;
}

/** `actual` is the output that the golden is compared with, if there is one. */
export function goldenUnits(golden: Buffer, rules: Rules, actual?: Buffer): Unit[] {
  // A byte-order mark or UTF-16 was added by an editor, and is not part of the expected output.
  const isResaved = rules.mode.name !== "exact" && hasMark(golden) && !(actual && hasMark(actual));
  return unitsOf(isResaved ? decodeFile(golden) : decodeOutput(golden), rules);
}

/** Whether there is anything to compare in the goldens that the group judges. */
export const expectsSomething = (testCase: Case, comparison: Comparison): boolean =>
  judgedOutputs(testCase, comparison).some((output) => {
    const golden = testCase.expected.get(output) as Buffer;
    return goldenUnits(golden, rulesFor(output, testCase, comparison)).length > 0;
  });

/** Whether there is anything to compare in what a program printed or wrote. */
export const showsSomething = (outcome: Outcome, testCase: Case, comparison: Comparison): boolean =>
  judgedOutputs(testCase, comparison).some((output) => {
    const text = decodeOutput(actualOutput(outcome, output) ?? Buffer.alloc(0));
    return unitsOf(text, rulesFor(output, testCase, comparison)).length > 0;
  });
