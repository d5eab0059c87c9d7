import type { PreparedGroup } from "../checks/kind.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import type { Machine } from "../model/machine.ts";
import { hasFailed } from "../model/verdict.ts";
import { prepareGroups, withSession } from "./session.ts";
import { InstructorFails, requireFullMarks } from "./solution.ts";
import { verify, verifyPlan } from "./verify.ts";

/**
 * Refuses an assignment whose goldens are out of date or whose solution fails. Then it prepares the
 * groups that will be `exported`, which shows whether their generators work.
 */
export function readyToExport(
  assignment: Assignment,
  exported: Group[],
  machine: Machine,
  seed: string,
): Promise<PreparedGroup[]> {
  const plan = verifyPlan(assignment, assignment.groups, seed);
  return withSession(assignment, machine, plan, async (session) => {
    for (const result of session.reference ? await verify(session) : []) {
      if (result.submission === "solution") requireFullMarks(result);
      else if (result.checks.some(hasFailed)) throw new InstructorFails(result);
    }
    return prepareGroups(session, exported);
  });
}
