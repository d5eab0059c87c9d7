import pMap from "p-map";
import { parseCases } from "../assignment/cases.ts";
import type { Assignment, Case, Group } from "../assignment/model.ts";
import { GraderError } from "../base/errors.ts";
import { filesOf } from "../base/tree.ts";
import { firstErrors } from "../judge/build.ts";
import { badEnding } from "../judge/ending.ts";
import { hasIdlePattern } from "../judge/goldens.ts";
import { choreLimits } from "../run/limits.ts";
import type { Reference } from "../run/reference.ts";
import { answerTo } from "./answer.ts";

interface Wanted {
  assignment: Assignment;
  reference: Reference;
  seed: string;
  jobs: number;
}

/** The cases of a `generate` group: the generator's inputs, with the reference's answers. */
export async function generateCases(
  group: Group,
  command: string,
  wanted: Wanted,
): Promise<Case[]> {
  const { assignment, reference, seed, jobs } = wanted;
  const fault = (problem: string) =>
    new GraderError(`group ${group.name}, seed ${seed}: ${problem}`);

  const outcome = await reference.generate(
    command,
    seed,
    assignment.groups.flatMap(({ cases }) => cases),
  );
  const ending = badEnding(outcome, choreLimits);
  if (ending) throw fault(`the generator ${ending.message}\n${firstErrors(outcome.stdout)}`);
  const inputs = parseCases("{out}", filesOf(outcome.files), assignment.args);
  if (inputs.length === 0) throw fault("the generator wrote no case folder into {out}");

  const complete = async ({ name, input, only }: Case): Promise<Case> => {
    const answer = await answerTo(reference, input, group.outputs);
    if ("expected" in answer) return { name, input, only, exitCode: 0, expected: answer.expected };
    throw fault(`the generated input "${name}" is not valid: the reference ${answer.refusal}`);
  };
  const cases = await pMap(inputs, complete, { concurrency: jobs });
  if (hasIdlePattern(group, cases)) throw fault(`"only" matches nothing that the reference prints`);
  return cases;
}
