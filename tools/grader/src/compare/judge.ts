import { decodeOutput } from "../base/text.ts";
import type { Case, Comparison } from "../model/assignment.ts";
import type { Limits, Outcome } from "../model/job.ts";
import type { Verdict } from "../model/verdict.ts";
import { compareInAnyOrder } from "./any-order.ts";
import { diffRows } from "./diff-rows.ts";
import { findMismatch } from "./find-mismatch.ts";
import { judgeEnding } from "./judge-ending.ts";
import { actualOutput, goldenUnits, judgedOutputs, rulesFor } from "./outputs.ts";
import { type Rules, type Unit, unitsOf } from "./units.ts";

/** First how the run ended, then each output against its golden. */
export const judge = (
  outcome: Outcome,
  testCase: Case,
  comparison: Comparison,
  limits: Limits,
): Verdict =>
  judgeEnding(outcome, testCase, comparison, limits) ?? judgeOutputs(outcome, testCase, comparison);

export function judgeOutputs(outcome: Outcome, testCase: Case, comparison: Comparison): Verdict {
  const status = "wrong-output";
  for (const output of judgedOutputs(testCase, comparison)) {
    const golden = testCase.expected.get(output) as Buffer;
    const bytes = actualOutput(outcome, output);
    if (bytes === undefined) return notWritten(outcome, output);
    if (bytes.equals(golden)) continue;

    const rules = rulesFor(output, testCase, comparison);
    const expected = goldenUnits(golden, rules, bytes);
    const actual = unitsOf(decodeOutput(bytes), rules);
    const found = (rules.anyOrder ? compareInAnyOrder : compareInOrder)(expected, actual, rules);
    if (found === undefined) continue;
    const { mismatch, diff } = found;
    if (mismatch.how === "lacks-match") mismatch.isInOutput = bytes.includes(mismatch.want);
    return { status, output, diff, cause: { kind: "mismatch", output, mismatch } };
  }
  return { status: "passed" };
}

export function notWritten(outcome: Outcome, output: string): Verdict {
  const found = outcome.files.get(output)?.kind as "link" | "folder" | undefined;
  return { status: "wrong-output", output, cause: { kind: "no-file", output, found } };
}

function compareInOrder(expected: Unit[], actual: Unit[], rules: Rules) {
  const mismatch = findMismatch(expected, actual, rules);
  return mismatch && { mismatch, diff: diffRows(expected, actual, rules) };
}
