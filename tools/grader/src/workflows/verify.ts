// `grade verify`: the reference against the goldens, and the solution against every group.

import { GraderError } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { allowsOtherAnswers, judgedOutputs } from "#compare";
import { onThisMachine } from "#feedback";
import {
  type Grader,
  type GraderPlan,
  type InstructorTools,
  prepareGroups,
  withGrader,
  withInstructorTools,
} from "#grading";
import {
  type Assignment,
  comparisonFor,
  type Group,
  hasFailed,
  isVaried,
  type Result,
} from "#model";
import { gradeOwnProgram } from "./grade-own-program.ts";

export const hasGoldens = ({ source }: Group) => source.cases.length > 0;

/** Whether verifying these groups would run anything. */
export const canVerify = ({ solution }: Assignment, groups: Group[]): boolean =>
  solution === undefined
    ? groups.some((group) => hasGoldens(group) || isVaried(group))
    : groups.length > 0;

export const nothingRequired = { sandbox: false, instruments: false };

export const prepareWithoutMemoryChecks = (groups: Group[], tools: InstructorTools) =>
  prepareGroups(
    groups.map((group) => ({ ...group, instruments: [] })),
    tools,
  );

/** Opens what verifying needs. Only a solution needs the students' sandbox and their compilers. */
export function withToolsToVerify<T>(
  assignment: Assignment,
  machine: Machine,
  { groups, seed }: Pick<GraderPlan, "groups" | "seed">,
  work: (tools: InstructorTools | Grader) => Promise<T>,
): Promise<T> {
  if (assignment.solution === undefined)
    return withInstructorTools(assignment, machine, seed, work);
  return withGrader(assignment, machine, { groups, seed, required: nothingRequired }, work);
}

export function requireReference({ assignment, reference, missingReference }: InstructorTools) {
  const { name } = assignment;
  if (reference === undefined)
    throw new GraderError(`${name} has no solution or reference to verify`);
  if (missingReference !== undefined) {
    const advice = "a file of the assignment is written {assignment}/NAME";
    throw new GraderError(`${name}: the reference, ${missingReference}, was not found; ${advice}`);
  }
  return reference;
}

/** Returns a result for the `reference` command and one for the solution, if the assignment has them. */
export async function verify(tools: InstructorTools, groups: Group[]): Promise<Result[]> {
  const reference = requireReference(tools);
  const { assignment, solution, machine } = tools;
  const strict = groups.map((group) =>
    hasGoldens(group) && !allowsOtherAnswers(group.comparison) ? byteForByte(group, groups) : group,
  );

  const results: Result[] = [];
  if (reference !== solution && strict.some(hasGoldens)) {
    const withGoldens = strict.filter(hasGoldens);
    const prepared = await prepareWithoutMemoryChecks(withGoldens, tools);
    const target = onThisMachine(machine.cache.folder);
    const isExact = !withGoldens.some(({ comparison, source }) =>
      source.cases.some((testCase) => allowsOtherAnswers(comparisonFor(testCase, comparison))),
    );
    results.push({
      ...(await gradeOwnProgram("reference", reference, prepared, target, tools)),
      isExact,
    });
  }
  if (solution) {
    const prepared = await prepareGroups(reference === solution ? strict : groups, tools);
    const target = onThisMachine(machine.cache.folder, { folder: assignment.solution?.dir });
    const result = await gradeOwnProgram("solution", solution, prepared, target, tools);
    if (!result.checks.some(hasFailed)) for (const group of prepared) await group.tryThoroughly?.();
    results.push(result);
  }
  return results;
}

/**
 * Returns a copy of the group that compares every byte. The copy also checks any golden of its cases that no
 * group judges.
 */
function byteForByte(group: Group, all: Group[]): Group {
  const { source, comparison } = group;
  const sharing = all.filter((other) => other.source.casesDir === source.casesDir);
  const unjudged = source.cases.flatMap((testCase) => {
    const judged = sharing.flatMap((other) => judgedOutputs(testCase, other.comparison));
    return [...testCase.expected.keys()].filter((output) => !judged.includes(output));
  });
  const outputs = comparison.outputs && [...comparison.outputs, ...unjudged];
  return {
    ...group,
    comparison: { mode: "exact", ignoreCase: false, outputs, exitCode: comparison.exitCode },
    source: {
      ...source,
      cases: source.cases.map((testCase) => {
        const own = comparisonFor(testCase, comparison);
        const { mode: compare, isModeWritten: _, exitCode: __, only, ...keys } = own;
        const { run, outputs } = testCase.own ?? {};
        // A case that allows other answers is still judged as its group would judge it.
        return allowsOtherAnswers(own)
          ? { ...testCase, only: testCase.only ?? only, own: { ...keys, compare, run } }
          : { ...testCase, only: undefined, own: { run, ...(outputs && { outputs }) } };
      }),
    },
  };
}
