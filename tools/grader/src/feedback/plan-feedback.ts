// Decides how much feedback each failure gets, which bounds the time and the size of a class's report.

import { groupBy } from "@goldleaf/base";
import type { InputDomain } from "#checks";
import { isHidden } from "#disclosure";
import type { GradedRun, InstructorTools } from "#grading";
import { type CheckResult, type Status, smallestOf, type Trial } from "#model";

/** A check that failed on some input, and what is to be done about it. */
export interface PlannedFailure {
  result: CheckResult;
  trial: Trial;
  hidden: boolean;
  /** It is the smallest of its status in its group, so it may add a large download to the page. */
  isFirst: boolean;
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
    const firsts = new Set(
      [...groupBy(failed, ({ status }) => status).values()].map((same) =>
        smallestOf(same, sizeOfCase),
      ),
    );
    return failed.map((result, index) => ({
      result,
      status: result.status,
      trial: result.trial as Trial,
      hidden: isHidden(result, group),
      isFirst: firsts.has(result),
      getsEvidence: !investigate || index < evidencePerGroup || firsts.has(result),
      domain: canShrink ? domain : undefined,
    }));
  });

  // A visible failure is preferred, because what is shrunk from a hidden case has to stay hidden.
  const shrunk = firstOfEachStatus(
    failures
      .filter(({ domain, isFirst }) => domain && isFirst)
      .sort((a, b) => +a.hidden - +b.hidden),
  );
  return failures.map((failure) => {
    const { status, domain, trial, isFirst } = failure;
    const isStored = trial.testCase.stored !== undefined;
    // Where a smaller input or a diff will be shown, this run is worth a closer look only if it crashed.
    const isAllThatIsShown =
      !domain && isStored && (status !== "wrong-output" || !trial.verdict.diff);
    return {
      ...failure,
      isRerun: investigate && isFirst && (status === "crashed" || isAllThatIsShown),
      shrinkWithin:
        investigate && (shrunk.has(failure) || domain?.alwaysShrinks) ? domain : undefined,
      isOwnCounterexample: investigate && !domain && !isStored,
    };
  });
}

function sizeOfCase({ trial }: CheckResult): number {
  const { input, expected } = (trial as Trial).testCase;
  return [input.stdin, ...input.files.values(), ...expected.values()].reduce(
    (sum, { length }) => sum + length,
    0,
  );
}

const firstOfEachStatus = <T extends { status: Status }>(failures: T[]): Set<T | undefined> =>
  new Set([...groupBy(failures, ({ status }) => status).values()].map(([first]) => first));
