import { decodeOutput } from "../base/text.ts";
import type { Case, Comparison } from "../model/assignment.ts";
import type { Limits, Outcome } from "../model/job.ts";
import type { Verdict } from "../model/verdict.ts";
import { diffRows } from "./diff-rows.ts";
import { findMismatch } from "./find-mismatch.ts";
import { judgeEnding } from "./judge-ending.ts";
import { actualOutput, goldenUnits, judgedOutputs, rulesFor } from "./outputs.ts";
import { unitsOf } from "./units.ts";

/** First how the run ended, then each output against its golden. */
export const judge = (
  outcome: Outcome,
  testCase: Case,
  comparison: Comparison,
  limits: Limits,
): Verdict => judgeEnding(outcome, testCase, limits) ?? judgeOutputs(outcome, testCase, comparison);

function judgeOutputs(outcome: Outcome, testCase: Case, comparison: Comparison): Verdict {
  const status = "wrong-output";
  for (const output of judgedOutputs(testCase, comparison)) {
    const golden = testCase.expected.get(output) as Buffer;
    const bytes = actualOutput(outcome, output);
    if (bytes === undefined) {
      const found = outcome.files.get(output)?.kind as "link" | "folder" | undefined;
      return { status, output, cause: { kind: "no-file", output, found } };
    }
    if (bytes.equals(golden)) continue;

    const rules = rulesFor(output, testCase, comparison);
    const expected = goldenUnits(golden, rules, bytes);
    const actual = unitsOf(decodeOutput(bytes), rules);
    const mismatch = findMismatch(expected, actual, rules);
    if (mismatch === undefined) continue;
    const diff = diffRows(expected, actual);
    return { status, output, diff, cause: { kind: "mismatch", output, mismatch } };
  }
  return { status: "passed" };
}
