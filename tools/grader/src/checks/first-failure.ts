import { mapSettled } from "@goldleaf/base";
import type { Case, CheckResult, Group, Trial } from "#model";
import type { GradedProgram } from "./kind.ts";
import { resultOf, resultOfTrial } from "./results.ts";

/**
 * Runs one check on many cases, and reports the first failing case in their order, whichever run ends
 * first. With part credit, the case that earns least decides. A failure counts only if it
 * `isConfirmed`.
 */
export async function firstFailure(
  cases: Case[],
  group: Group,
  student: GradedProgram,
  isConfirmed = async (_: Trial) => true,
): Promise<CheckResult> {
  const failures = new Map<number, Trial>();
  const creditOf = ([, { verdict }]: [number, Trial]) => verdict.credit ?? 0;
  let isDecided = false;
  await mapSettled(cases, student.workers, async (testCase, index) => {
    if (isDecided) return;
    const trial = await student.cases.try(testCase, group);
    if (trial.verdict.status === "passed" || !(await isConfirmed(trial))) return;
    failures.set(index, trial);
    isDecided ||= !trial.verdict.credit;
  });

  const [worst] = [...failures].sort((a, b) => creditOf(a) - creditOf(b) || a[0] - b[0]);
  if (worst === undefined) return resultOf(group.name, "passed");
  const [first, trial] = worst;
  const { status, cause } = trial.verdict;
  return {
    ...resultOfTrial(group.name, trial),
    cause:
      status === "skipped"
        ? cause
        : cause && { kind: "on-input", number: first + 1, total: cases.length, cause },
  };
}
