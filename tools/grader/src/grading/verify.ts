// `grade verify`: the reference against the goldens, and the solution against every group.
import { GraderError } from "../base/errors.ts";
import { allowsOtherAnswers, judgedOutputs } from "../compare/outputs.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import type { Result } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { isVaried } from "./bugs/beyond-the-cases.ts";
import { gradeOwnProgram } from "./grade-submission.ts";
import { prepareGroups, type Session, type SessionPlan } from "./session.ts";
import { here } from "./try-it/here.ts";

const hasGoldens = ({ source }: Group) => source.cases.length > 0;

/** Whether verifying these groups would run anything. */
export const canVerify = ({ solution }: Assignment, groups: Group[]): boolean =>
  solution === undefined
    ? groups.some((group) => hasGoldens(group) || isVaried(group))
    : groups.length > 0;

/** Only a solution needs the students' sandbox. */
export const verifyPlan = (
  { solution }: Assignment,
  groups: Group[],
  seed: string,
): SessionPlan => ({
  groups,
  seed,
  required: solution && { sandbox: false, instruments: false },
});

export function requireReference({ assignment, reference, instructorPrograms }: Session) {
  const { name } = assignment;
  const { notFound } = instructorPrograms;
  if (reference === undefined)
    throw new GraderError(`${name} has no solution or reference to verify`);
  if (notFound !== undefined) {
    const advice = "a file of the assignment is written {assignment}/NAME";
    throw new GraderError(`${name}: the reference, ${notFound}, was not found; ${advice}`);
  }
  return reference;
}

/** A result for the `reference` command and one for the solution, as far as there are such. */
export async function verify(session: Session, groups = session.groups): Promise<Result[]> {
  const reference = requireReference(session);
  const { assignment, solution, machine } = session;
  const feedback = { place: here(machine.cache.folder), investigate: false };
  const strict = groups.map((group) =>
    hasGoldens(group) && !allowsOtherAnswers(group.comparison) ? byteForByte(group, groups) : group,
  );

  const results: Result[] = [];
  if (reference !== solution && strict.some(hasGoldens)) {
    const unwatched = strict.filter(hasGoldens).map((group) => ({ ...group, instruments: [] }));
    const plan = { groups: await prepareGroups(session, unwatched), feedback };
    const isExact = !unwatched.some(({ comparison }) => allowsOtherAnswers(comparison));
    results.push({ ...(await gradeOwnProgram("reference", reference, session, plan)), isExact });
  }
  if (solution) {
    const plan = {
      groups: await prepareGroups(session, reference === solution ? strict : groups),
      feedback: {
        ...feedback,
        place: here(machine.cache.folder, { folder: assignment.solution?.dir }),
      },
    };
    const result = await gradeOwnProgram("solution", solution, session, plan);
    if (!result.checks.some(hasFailed))
      for (const group of plan.groups) await group.tryThoroughly?.();
    results.push(result);
  }
  return results;
}

/** The group, comparing every byte. It also takes on its cases' goldens that no group judges. */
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
      cases: source.cases.map((testCase) => ({ ...testCase, only: undefined })),
    },
  };
}
