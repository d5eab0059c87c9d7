// `grade check`: one submission.

import type { Machine } from "@goldleaf/sandbox";
import { selectGroups } from "#assignment";
import type { ReproduceTarget } from "#feedback";
import { prepareUnseededGroups, withGrader } from "#grading";
import { type Assignment, hasFailed, type Report, type Result, type Submission } from "#model";
import { requireWorkingSolution } from "./grade-own-program.ts";
import { gradeSubmission, type SubmissionPlan } from "./grade-submission.ts";

export interface CheckRequest extends Pick<SubmissionPlan, "onGroup"> {
  groupNames: string[];
  seed: string;
  /** Where the submission lies. */
  privatePaths: string[];
  target: ReproduceTarget;
}

export function checkSubmission(
  assignment: Assignment,
  submission: Submission,
  machine: Machine,
  { groupNames, seed, privatePaths, target, onGroup }: CheckRequest,
): Promise<Report> {
  const required = { sandbox: false, instruments: false };
  const plan = { groups: selectGroups(assignment, groupNames), seed, required, privatePaths };
  return withGrader(assignment, machine, plan, async (grader) => {
    const { workers, isolation } = grader.sandbox;
    const groups = await prepareUnseededGroups(plan.groups, grader);
    const feedback = { target, investigate: true };
    const { result } = await gradeSubmission(
      submission,
      { groups, workers, feedback, onGroup },
      grader,
    );
    // If the solution also loses these points, the assignment is at fault rather than the student.
    const failed = result.checks.filter((check) => check.counts && hasFailed(check));
    const lost = groups.filter(({ group }) => failed.some((check) => check.group === group.name));
    if (lost.length > 0) await requireWorkingSolution(lost, grader);
    return { seed, isolation, results: [result] };
  });
}

/** Whether a check failed whose points are part of the maximum. */
export const hasLostPoints = ({ checks }: Result): boolean =>
  checks.some((check) => check.counts && !check.bonus && hasFailed(check));
