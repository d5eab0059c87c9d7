// Grades a class. The assignment and the machine are checked strictly first.

import { streamSettled } from "@goldleaf/base";
import type { PreparedGroup } from "#checks";
import { type ExplainRequest, onStudentMachine } from "#feedback";
import { type Grader, prepareGroups } from "#grading";
import type { Group, Submission } from "#model";
import { requireWorkingSolution } from "./grade-own-program.ts";
import {
  type GradedSubmission,
  gradeSubmission,
  notGraded,
  type SubmissionPlan,
} from "./grade-submission.ts";

/** The groups, once the assignment has passed every check that comes before grading a class. */
export async function prepareClass(groups: Group[], grader: Grader): Promise<PreparedGroup[]> {
  const prepared = await prepareGroups(groups, grader);
  await requireWorkingSolution(prepared, grader);
  for (const { variation, explorer } of prepared) {
    if (variation?.whyNone && !(await explorer?.candidates())?.length)
      grader.warn(`group ${variation.group} has no input to try; \`grade verify\` says why`);
  }
  return prepared;
}

/** Counts the submissions that have been graded, for whoever is watching. */
export interface Progress {
  advance(): void;
}

/** The feedback that a student gets on a page, away from the machine that graded them. */
export const pageFeedback: ExplainRequest = { target: onStudentMachine, investigate: true };

/** Yields each submission as soon as it is graded, which need not be in the given order. */
export function gradeClass(
  submissions: Submission[],
  plan: Pick<SubmissionPlan, "groups" | "feedback" | "onGraded">,
  grader: Grader,
): AsyncIterable<GradedSubmission> {
  const { workers } = grader.sandbox;
  // Many submissions run side by side. A few spread their own cases over the spare workers.
  const each = { ...plan, workers: Math.ceil(workers / submissions.length) };
  // One more submission is in progress than there are workers, so that no worker waits while a sandbox
  // is shut down.
  const underWay = workers > 1 ? workers + 1 : 1;
  return streamSettled(submissions, underWay, (submission) =>
    // Even a bug in Goldleaf must not stop the grading of a class.
    gradeSubmission(submission, each, grader).catch((error) =>
      notGraded(submission, error, plan.groups, grader.assignment),
    ),
  );
}
