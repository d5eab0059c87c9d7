import { mapSettled } from "../base/map-settled.ts";
import type { Case, Group } from "../model/assignment.ts";
import type { CheckResult, Trial } from "../model/verdict.ts";
import type { Student } from "./kind.ts";
import { resultOf, resultOfTrial } from "./results.ts";

/** One check on many cases. It fails with the earliest that fails, whichever run ends first. */
export async function firstFailure(
  cases: Case[],
  group: Group,
  student: Student,
): Promise<CheckResult> {
  const failures = new Map<number, Trial>();
  await mapSettled(cases, student.workers, async (testCase, index) => {
    if (failures.size > 0) return;
    const trial = await student.cases.try(testCase, group);
    if (trial.verdict.status !== "passed") failures.set(index, trial);
  });

  const first = Math.min(...failures.keys());
  const trial = failures.get(first);
  if (trial === undefined) return resultOf(group.name, "passed");
  const { cause } = trial.verdict;
  return {
    ...resultOfTrial(group.name, trial),
    cause: cause && { kind: "on-input", number: first + 1, total: cases.length, cause },
  };
}
