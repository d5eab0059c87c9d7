import { filesOf } from "@goldleaf/base";
import { helperLimits, workFolder } from "@goldleaf/sandbox";
import { parseCases } from "#assignment";
import { modes } from "#compare";
import { firstErrors } from "#languages";
import { badEnding, type Case, describeEnding } from "#model";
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
  const { cases, mistakes } = parseCases("{out}", filesOf(outcome.files), args, { modes });
  if (mistakes[0] !== undefined) refuse(mistakes[0]);
  if (cases.length === 0) refuse("the generator wrote no case folder into {out}");
  return cases;
}
