import { type Program, shellJob } from "../build/program.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import type { Job } from "../model/job.ts";
import { badEnding } from "../sandbox/ending.ts";
import { shellLimits } from "../sandbox/limits.ts";
import { requireInstalled } from "./not-installed.ts";

/** Runs one of a group's shell lines in the built program's folder. `more` adds to its job. */
export async function runShellLine(
  program: Program,
  line: string,
  group: Group,
  assignment: Assignment,
  more: Partial<Job> = {},
) {
  const job = { ...shellJob(line, shellLimits(assignment.limits, group.limits)), ...more };
  const outcome = await program.run(job, { group });
  const ending = badEnding(outcome, job.limits);
  // A missing tool can also make a line succeed, as in `test -z "$(linter)"`. But after `||`, its
  // author has allowed for that.
  if (ending || !line.includes("||")) requireInstalled(outcome.stdout, line, assignment, group);
  return { outcome, ending };
}
