import { parseCases } from "../assignment/cases.ts";
import { GraderError } from "../base/errors.ts";
import { mapSettled } from "../base/map-settled.ts";
import { filesOf } from "../base/tree.ts";
import type { Program } from "../build/program.ts";
import { hasIdlePattern } from "../compare/golden-mistakes.ts";
import { firstErrors } from "../languages/logs.ts";
import type { Case, Group } from "../model/assignment.ts";
import { workFolder } from "../model/job.ts";
import { badEnding, describeEnding } from "../sandbox/ending.ts";
import { helperLimits } from "../sandbox/limits.ts";
import { answerTo } from "./answer.ts";
import type { InstructorCommands } from "./instructor-commands.ts";

interface Generation {
  command: string;
  seed: string;
  /** The arguments of a case that names none. */
  args: string[];
  instructor: InstructorCommands;
  reference: Program;
  workers: number;
}

/** The generator's inputs, with the reference's answers. */
export async function generateCases(group: Group, generation: Generation): Promise<Case[]> {
  const { command, seed, args, instructor, reference, workers } = generation;
  const fault = (problem: string) =>
    new GraderError(`group ${group.name}, seed ${seed}: ${problem}`);

  const argv = instructor.words(command, { seed, out: workFolder });
  const outcome = await instructor.run({ argv, limits: helperLimits, changes: true, log: true });
  const ending = badEnding(outcome, helperLimits);
  if (ending)
    throw fault(`the generator ${describeEnding(ending)}\n${firstErrors(outcome.stdout)}`);
  const { cases: inputs, mistakes } = parseCases("{out}", filesOf(outcome.files), args);
  if (mistakes.length > 0) throw fault(mistakes[0] as string);
  if (inputs.length === 0) throw fault("the generator wrote no case folder into {out}");

  const cases = await mapSettled(inputs, workers, async ({ name, input, only }): Promise<Case> => {
    const answer = await answerTo(reference, input, group, group.comparison.outputs);
    if ("expected" in answer) return { name, input, only, exitCode: 0, expected: answer.expected };
    throw fault(`the generated input "${name}" is not valid: the reference ${answer.refusal}`);
  });
  if (hasIdlePattern(group, cases)) throw fault(`"only" matches nothing that the reference prints`);
  return cases;
}
