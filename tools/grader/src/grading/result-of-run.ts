// Scores a run, and joins the scores with the feedback. The scores come from the run alone.

import { isHidden } from "#disclosure";
import type { Assignment, Check, CheckResult, Repeat, Result } from "#model";
import { scoreResults } from "#score";
import type { GradedRun } from "./graded-run.ts";

/** The feedback that is added to a check after it is scored. None of its members can change a score. */
export type Feedback = Pick<
  Check,
  "cause" | "evidence" | "counterexample" | "suspects" | "command" | "downloads"
>;

export interface RunFeedback {
  /** How to repeat a build that failed. */
  build?: Repeat;
  checks: Map<CheckResult, Feedback>;
}

export function resultOfRun(
  submission: string,
  { name: assignment, title, partial }: Assignment,
  run: GradedRun,
  feedback?: RunFeedback,
): Result {
  const { total, visible, groups, checks: scores } = scoreResults(run.groups);
  const checks = run.groups.flatMap(({ group, results, seconds = 0 }) =>
    results.map(
      (result): Check => ({
        group: group.name,
        name: result.name,
        hidden: isHidden(result, group),
        visibility: result.visibility,
        cause: result.cause,
        lacksDecoy: result.lacksDecoy,
        isSilent: result.isSilent,
        log: result.log,
        seconds: seconds / results.length,
        ...feedback?.checks.get(result),
        status: result.status,
        ...(scores.get(result) as Pick<Check, "score" | "maxScore" | "counts">),
      }),
    ),
  );
  return {
    assignment,
    title,
    submission,
    isPartial: partial,
    notes: [],
    missingFiles: [],
    ...total,
    visible,
    groups,
    checks,
    build: run.build && { ...run.build, ...feedback?.build },
    stopped: run.stopped,
  };
}
