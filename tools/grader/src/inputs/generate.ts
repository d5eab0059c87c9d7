import { parseCases } from "../assignment/cases.ts";
import { filesOf } from "../base/tree.ts";
import { firstErrors } from "../languages/logs.ts";
import type { Case } from "../model/assignment.ts";
import { workFolder } from "../model/job.ts";
import { badEnding, describeEnding } from "../sandbox/ending.ts";
import { helperLimits } from "../sandbox/limits.ts";
import type { InstructorCommands } from "./instructor-commands.ts";

/** The case folders that a generator writes. `args` are those of a case that names none. */
export async function generateInputs(
  command: string,
  seed: string,
  args: string[],
  instructor: InstructorCommands,
  refuse: (problem: string) => never,
): Promise<Case[]> {
  const argv = instructor.words(command, { seed, out: workFolder });
  const outcome = await instructor.run({ argv, limits: helperLimits, changes: true, log: true });
  const ending = badEnding(outcome, helperLimits);
  if (ending) refuse(`the generator ${describeEnding(ending)}\n${firstErrors(outcome.stdout)}`);
  const { cases, mistakes } = parseCases("{out}", filesOf(outcome.files), args);
  if (mistakes[0] !== undefined) refuse(mistakes[0]);
  if (cases.length === 0) refuse("the generator wrote no case folder into {out}");
  return cases;
}
