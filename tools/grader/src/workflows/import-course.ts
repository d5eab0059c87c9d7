// `grade new --from`: tells the solution from the starter by grading them, and so also proves the import.
import { GraderError, type Tree } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import {
  assignmentOf,
  type Choices,
  type Course,
  looksUnfinished,
  type Plan,
  planFor,
  type Version,
  versionsOf,
} from "#importing";
import { type ImportTrial, passesAll, tryImport } from "./try-import.ts";

export interface GradedVersion extends ImportTrial {
  version: Version;
}

export interface ImportedCourse {
  plan: Plan;
  tree: Tree;
  solution?: GradedVersion;
  starter?: GradedVersion;
  /** Code that passes every test, and so must not be handed out, though it is not the solution. */
  withheld: Version[];
  /** Why the assignment does not load as it is. */
  trouble?: string;
}

export async function importCourse(
  course: Course,
  dir: string,
  machine: Machine,
): Promise<ImportedCourse> {
  const plan = await planFor(course, machine.trusted);
  const versions = versionsOf(course, plan);
  const attempt = async (version: Version, choices: Choices): Promise<GradedVersion> => ({
    version,
    ...(await tryImport(plan, choices, version, dir, machine)),
  });
  const theOne = <T extends { version: Version }>(role: string, some: T[]): T | undefined => {
    if (some.length <= 1) return some[0];
    const places = some.map(({ version }) => version.place).join(", ");
    throw new GraderError(
      `${course.place} has more than one candidate for the ${role}: ${places}. Name one with --${role} PATH`,
    );
  };
  const named = (role: string) =>
    theOne(
      role,
      versions.filter(({ namedAs }) => namedAs === role).map((version) => ({ version })),
    )?.version;
  const [namedSolution, namedStarter] = [named("solution"), named("starter")];

  const asSolution: GradedVersion[] = [];
  for (const version of namedSolution ? [namedSolution] : versions)
    asSolution.push(await attempt(version, { solution: version }));
  let solution = namedSolution ? asSolution[0] : theOne("solution", asSolution.filter(passesAll));
  // Code that may be a solution with a fault is kept private too.
  solution ??= theOne(
    "solution",
    asSolution.filter((one) => !isSurelyStarter(one, plan)),
  );

  const { weights } = solution ?? asSolution.find((one) => one.weights) ?? {};
  const known = { solution: solution?.version, weights };
  const others: GradedVersion[] = [];
  for (const version of versions.filter((one) => one !== solution?.version)) {
    const alone = asSolution.find((one) => one.version === version);
    // With no solution, a version's own run is the only list of tests that there is.
    const isKept = alone && !solution && alone.result && plan.groups.some(({ keys }) => keys.tests);
    others.push(
      await attempt(version, { ...known, ...(isKept && { solution: version }), starter: version }),
    );
  }
  const unfinished = others.filter((one) => !passesAll(one));
  const starter = namedStarter
    ? unfinished.find(({ version }) => version === namedStarter)
    : theOne("starter", unfinished);

  const choices: Choices = { ...known, starter: starter?.version };
  const cases = plan.groups.find(({ keys }) => keys.cases && !keys.hidden)?.keys.cases;
  const mayVary = !plan.hasFinalGroups && solution && passesAll(solution) && cases;
  const varied = mayVary
    ? await attempt(known.solution as Version, { ...choices, vary: cases })
    : undefined;
  const final = varied?.result
    ? varied
    : solution?.result && weights
      ? await attempt(solution.version, choices)
      : undefined;
  const loaded = final ?? (await tryImport(plan, choices, undefined, dir, machine));
  const packages = plan.packages?.length ? plan.packages : undefined;
  return {
    plan,
    tree: assignmentOf(plan, { ...choices, vary: varied?.canVary ? cases : undefined, packages }),
    solution: final ?? solution,
    starter,
    withheld: others.filter(passesAll).map(({ version }) => version),
    trouble: solution ? undefined : loaded.trouble,
  };
}

/** For code that does not pass every test. */
function isSurelyStarter({ version, result }: GradedVersion, { isWorkHandedOut }: Plan): boolean {
  const share =
    result && !result.stopped && result.score !== null ? result.score / result.maxScore : undefined;
  if (version.namedAs === "starter") return true;
  if (share !== undefined && share > 0.75) return false;
  return (
    Boolean(isWorkHandedOut) || looksUnfinished(version) || (share !== undefined && share < 0.5)
  );
}
