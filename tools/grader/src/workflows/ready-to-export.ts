import type { Machine } from "@goldleaf/sandbox";
import type { PreparedGroup } from "#checks";
import { InstructorFails, prepareGroups, requireFullMarks } from "#grading";
import { type Assignment, type Group, hasFailed } from "#model";
import { warnIfChecksCannotFail } from "./can-fail.ts";
import { verify, withToolsToVerify } from "./verify.ts";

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
  const plan = { groups: assignment.groups, seed };
  return withToolsToVerify(assignment, machine, plan, async (tools) => {
    for (const result of tools.reference ? await verify(tools, plan.groups) : []) {
      if (result.submission === "solution") requireFullMarks(result);
      else if (result.checks.some(hasFailed)) throw new InstructorFails(result);
    }
    await warnIfChecksCannotFail(plan.groups, tools);
    return prepareGroups(exported, tools);
  });
}
