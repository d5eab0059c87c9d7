// Does each group's work that is the same for every student, such as generating its inputs.

import { type PreparedGroup, withWeights } from "#checks";
import { judgeBuild } from "#compare";
import { kindOf } from "#kinds";
import type { Group } from "#model";
import { type GroupToRun, stoppedRun } from "./graded-run.ts";
import type { InstructorTools } from "./grader.ts";
import { resultOfRun } from "./result-of-run.ts";
import { InstructorFails } from "./solution.ts";

/** Throws if the assignment is at fault. */
export async function prepareGroups(groups: Group[], tools: InstructorTools) {
  await requireSolutionBuilds(groups, tools);
  const prepared: PreparedGroup[] = [];
  for (const group of groups) prepared.push(withWeights(await kindOf(group).prepare(group, tools)));
  for (const { warnings = [] } of prepared) for (const text of warnings) tools.warn(text);
  // The answers are saved now, so that an interrupted class need not make them again.
  await tools.saveAnswers();
  return prepared;
}

/**
 * Making inputs from the seed can take longer than running all the groups before them. For a single
 * submission such groups wait for their turn, so that the first results come at once.
 */
export async function prepareUnseededGroups(groups: Group[], tools: InstructorTools) {
  const toRun: GroupToRun[] = [];
  for (const group of groups) {
    let preparing: Promise<PreparedGroup> | undefined;
    const prepare = () => {
      preparing ??= prepareGroups([group], tools).then(([prepared]) => prepared as PreparedGroup);
      return preparing;
    };
    // A group with seeded inputs has one check, however many inputs there are.
    const checks = [{ name: group.name, weight: 1 }];
    toRun.push(group.source.needs.seed ? { group, checks, prepare } : await prepare());
  }
  return toRun;
}

/** A solution that does not build would otherwise look like one that refuses every input. */
async function requireSolutionBuilds(
  groups: Group[],
  { assignment, solution, reference }: InstructorTools,
) {
  const isAsked = groups.some(
    ({ source }) => source.needs.solution || (source.needs.reference && reference === solution),
  );
  if (solution === undefined || !isAsked) return;
  const build = judgeBuild(await solution.build(), solution.recipe);
  if (build?.graded !== false) return;
  const run = { ...stoppedRun([], "build-failed", build.cause), build };
  throw new InstructorFails(resultOfRun("solution", assignment, run));
}
