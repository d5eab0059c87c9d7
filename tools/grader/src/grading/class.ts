// `grade class`: many submissions, graded strictly.
import { selectGroups } from "../assignment/select-groups.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Machine } from "../model/machine.ts";
import type { Report } from "../model/report.ts";
import type { Submission } from "../model/submission.ts";
import { classStudy } from "./bugs/class-study.ts";
import type { GradingPlan } from "./grade-program.ts";
import { gradeSubmissions } from "./grade-submission.ts";
import { prepareGroups, reportOf, requireWorkingSolution, withSession } from "./session.ts";
import { elsewhere } from "./try-it/elsewhere.ts";

export interface ClassRequest {
  groupNames: string[];
  seed: string;
  /** Where the submissions and the reports lie. */
  privatePaths: string[];
  requireSandbox: boolean;
  /** Called once nothing is left to refuse, before the first submission is graded. */
  onReady?(): Promise<void>;
  onLoaded?: GradingPlan["onLoaded"];
  onGraded?(): void;
}

export function gradeClass(
  assignment: Assignment,
  submissions: Submission[],
  machine: Machine,
  { groupNames, seed, privatePaths, requireSandbox, onReady, onLoaded, onGraded }: ClassRequest,
): Promise<Report> {
  const required = { sandbox: requireSandbox, instruments: true };
  const plan = { groups: selectGroups(assignment, groupNames), seed, required, privatePaths };
  return withSession(assignment, machine, plan, async (session) => {
    const groups = await prepareGroups(session);
    await requireWorkingSolution(session, groups);
    for (const { variation } of groups) {
      if (variation?.whyNone)
        machine.warn(`group ${variation.group} has no input to try; \`grade verify\` says why`);
    }
    await onReady?.();
    const feedback = { place: elsewhere, investigate: true };
    const { observe, conclude } = classStudy(session);
    const results = await gradeSubmissions(
      submissions,
      session,
      { groups, feedback, observe, onLoaded },
      onGraded,
    );
    return { ...reportOf(session, results), ...(await conclude(results)) };
  });
}
