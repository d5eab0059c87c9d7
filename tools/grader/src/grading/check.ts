// `grade check`: one submission.
import { selectGroups } from "../assignment/select-groups.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Machine } from "../model/machine.ts";
import type { Report, Result } from "../model/report.ts";
import type { Submission } from "../model/submission.ts";
import { hasFailed } from "../model/verdict.ts";
import { gradeSubmissions } from "./grade-submission.ts";
import { prepareLate } from "./prepare-late.ts";
import { reportOf, requireWorkingSolution, withSession } from "./session.ts";
import type { Place } from "./try-it/place.ts";

export interface CheckRequest {
  groupNames: string[];
  seed: string;
  /** Where the submission lies. */
  privatePaths: string[];
  place: Place;
  onGroup?(soFar: Result): void;
}

export function checkSubmission(
  assignment: Assignment,
  submission: Submission,
  machine: Machine,
  { groupNames, seed, privatePaths, place, onGroup }: CheckRequest,
): Promise<Report> {
  const required = { sandbox: false, instruments: false };
  const plan = { groups: selectGroups(assignment, groupNames), seed, required, privatePaths };
  return withSession(assignment, machine, plan, async (session) => {
    const { groups, confirm } = await prepareLate(session);
    const feedback = { place, investigate: true };
    const results = await gradeSubmissions([submission], session, { groups, feedback, onGroup });
    await confirm();
    // A point that the solution loses too is not the student's to lose.
    const lost = groups.filter(({ group }) => hasLostPoints(results[0] as Result, group.name));
    if (lost.length > 0) await requireWorkingSolution(session, lost);
    return reportOf(session, results);
  });
}

/** In the named group, or in any. */
export const hasLostPoints = ({ checks }: Result, group?: string): boolean =>
  checks.some(
    (check) => check.counts && hasFailed(check) && check.group === (group ?? check.group),
  );
