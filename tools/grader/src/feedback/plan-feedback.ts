// Decides how much feedback each failure gets, which bounds the time and the size of a class's report.

import { groupBy } from "@goldleaf/base";
import type { InputDomain } from "#checks";
import { isHidden } from "#disclosure";
import type { GradedRun, InstructorTools } from "#grading";
import type { CheckResult, Status, Trial } from "#model";

/** A check that failed on some input, and what is to be done about it. */
export interface PlannedFailure {
  result: CheckResult;
  trial: Trial;
  hidden: boolean;
  /** It is the smallest of its status in its group, so it is shown in full, and may add a large download. */
  isSmallest: boolean;
  /** Without evidence, a failure keeps only its cause. */
  getsEvidence: boolean;
  /** Its input is run again to find the faulty line. */
  isRerun: boolean;
  /** Set if a smaller input is to be looked for, among these legal ones. */
  shrinkWithin?: InputDomain;
  /** Its input is no folder of the assignment and cannot be shrunk, so it is shown as it is. */
  isOwnCounterexample: boolean;
}

const evidencePerGroup = 10;

/** Without `investigate` nothing is run again, and every failure gets evidence. */
export function planFeedback(
  { groups }: GradedRun,
  investigate: boolean,
  { assignment, reference }: InstructorTools,
): PlannedFailure[] {
  const failures = groups.flatMap(({ group, results, prepared }) => {
    const { domain } = prepared ?? {};
    const canShrink = reference !== undefined && (assignment.shrink || domain?.alwaysShrinks);
    const failed = results.filter(({ trial }) => trial);
    const smallest = new Set([...groupBy(failed, ({ status }) => status).values()].map(smallestOf));
    return failed.map((result, index) => ({
      result,
      status: result.status,
      trial: result.trial as Trial,
      hidden: isHidden(result, group),
      isSmallest: smallest.has(result),
      getsEvidence: !investigate || index < evidencePerGroup || smallest.has(result),
      domain: canShrink ? domain : undefined,
    }));
  });

  // A visible failure is preferred, because what is shrunk from a hidden case has to stay hidden.
  const shrunk = firstOfEachStatus(
    failures
      .filter(({ domain, isSmallest }) => domain && isSmallest)
      .sort((a, b) => +a.hidden - +b.hidden),
  );
  return failures.map((failure) => {
    const { status, domain, trial, isSmallest } = failure;
    const isStored = trial.testCase.stored !== undefined;
    // Where a smaller input or a diff will be shown, this run is worth a closer look only if it crashed.
    const isAllThatIsShown =
      !domain && isStored && (status !== "wrong-output" || !trial.verdict.diff);
    return {
      ...failure,
      isRerun: investigate && isSmallest && (status === "crashed" || isAllThatIsShown),
      shrinkWithin:
        investigate && (shrunk.has(failure) || domain?.alwaysShrinks) ? domain : undefined,
      isOwnCounterexample: investigate && !domain && !isStored,
    };
  });
}

const smallestOf = (failures: CheckResult[]): CheckResult =>
  failures.reduce((best, other) => (sizeOfCase(other) < sizeOfCase(best) ? other : best));

/** Anything shorter fits on a screen. Among such cases, the instructor's order decides. */
const readableSize = 400;

function sizeOfCase({ trial }: CheckResult): number {
  const { input, expected } = (trial as Trial).testCase;
  const parts = [input.stdin, ...input.files.values(), ...expected.values()];
  const size = parts.reduce((sum, { length }) => sum + length, 0);
  return Math.max(readableSize, size);
}

const firstOfEachStatus = <T extends { status: Status }>(failures: T[]): Set<T | undefined> =>
  new Set([...groupBy(failures, ({ status }) => status).values()].map(([first]) => first));
