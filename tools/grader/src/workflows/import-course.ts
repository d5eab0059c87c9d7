// `grade new --from`: tells the solution from the starter by grading them, and then has the import checked.
import { GraderError, type Tree } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import {
  assignmentOf,
  type Choices,
  type Course,
  leftOut,
  looksUnfinished,
  type Plan,
  planFor,
  type Version,
  versionsOf,
  withChecksSwitchedOff,
  withSolutionsTests,
  withTestsSwitchedOn,
} from "#importing";
import { frameworkNamed } from "#unit-tests";
import { type Proof, proveImport } from "./prove-import.ts";
import { type ImportTrial, passesAll, tryImport } from "./try-import.ts";

export interface GradedVersion extends ImportTrial {
  version: Version;
}

export interface ImportedCourse {
  plan: Plan;
  tree: Tree;
  solution?: GradedVersion;
  starter?: GradedVersion;
  /** Versions other than the solution that pass every test, and so must not be given to students. */
  withheld: Version[];
  /** Why the assignment does not load as it is. */
  trouble?: string;
  /** Sentences on files that were left out, and on tests that seem to ask for nothing. */
  leftOut: string[];
  unfailable: string[];
  proof: Proof;
}

/** `earlier` is a folder of earlier submissions to try. */
export async function importCourse(
  given: Course,
  { dir, earlier }: { dir: string; earlier?: string },
  machine: Machine,
): Promise<ImportedCourse> {
  let { course, draft } = await firstDraft(given, dir, machine);
  // Some courses hand out tests that students must switch on, and only the solution's copy has them on.
  const other = unfailableIn(draft).length > 0 ? withSolutionsTests(given) : undefined;
  if (other) {
    course = other.course;
    draft = await draftOf(course, dir, machine);
    const note = `The course's own ${other.paths.join(" and ")} asks too little, so the solution's copy is used.`;
    draft.plan.notes = [...(draft.plan.notes ?? []), note];
  }
  const { plan, choices } = draft;
  const tree = assignmentOf(plan, choices);
  return {
    ...draft,
    tree,
    leftOut: leftOut(course, plan, tree),
    unfailable: unfailableIn(draft),
    proof: await proveImport(
      { course, plan, choices: { ...choices, vary: undefined }, dir, earlier },
      machine,
    ),
  };
}

/** Tests that are switched off for students are switched on, unless that makes the solution fail. */
async function firstDraft(given: Course, dir: string, machine: Machine) {
  const switched = withTestsSwitchedOn(given);
  const asGiven = async () => ({ course: given, draft: await draftOf(given, dir, machine) });
  if (switched === undefined) return asGiven();
  const draft = await draftOf(switched.course, dir, machine);
  if (draft.solution && !passesAll(draft.solution)) {
    const plain = await asGiven();
    if (plain.draft.solution && passesAll(plain.draft.solution)) return plain;
  }
  const note = `Most tests in ${switched.paths.join(" and ")} are marked as skipped. The assignment's copy has them switched on.`;
  draft.plan.notes = [...(draft.plan.notes ?? []), note];
  return { course: switched.course, draft };
}

function unfailableIn({ plan, withheld, starter }: Awaited<ReturnType<typeof draftOf>>): string[] {
  const isStarter = (version: Version) =>
    version.namedAs === "starter" ||
    looksUnfinished(version) ||
    (plan.isWorkHandedOut && !version.namedAs);
  return [
    ...withheld
      .filter(isStarter)
      .map(
        ({ place }) =>
          `The code in ${place} seems to be the starter, and yet it passes every test. See whether the tests can fail.`,
      ),
    // A starter that fails proves that some checks are switched on.
    ...(starter?.result ? [] : withChecksSwitchedOff(plan)).map(
      (path) =>
        `Most of the checks in ${path} are commented out, so wrong work may pass. Switch them on in the assignment's copy.`,
    ),
  ];
}

/** Plans the assignment, and tells the solution from the starter. */
async function draftOf(course: Course, dir: string, machine: Machine) {
  const plan = await planFor(course, machine);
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
    asSolution.filter((tried) => !isSurelyStarter(tried, plan)),
  );

  const { weights } = solution ?? asSolution.find((tried) => tried.weights) ?? {};
  const known = { solution: solution?.version, weights };
  const others: GradedVersion[] = [];
  for (const version of versions.filter((other) => other !== solution?.version)) {
    const alone = asSolution.find((tried) => tried.version === version);
    // Without a solution, the tests can only be listed from this version's own run.
    const isKept = alone && !solution && alone.result && plan.groups.some(({ keys }) => keys.tests);
    others.push(
      await attempt(version, { ...known, ...(isKept && { solution: version }), starter: version }),
    );
  }
  const unfinished = others.filter((tried) => !passesAll(tried));
  const starter = namedStarter
    ? unfinished.find(({ version }) => version === namedStarter)
    : theOne("starter", unfinished);

  const choices: Choices = { ...known, starter: starter?.version };
  const visible = plan.groups.map(({ keys }) => keys).filter(({ hidden }) => !hidden);
  const cases =
    visible.find(({ cases }) => cases)?.cases ??
    visible.find(({ tests }) => frameworkNamed(tests)?.calls)?.name;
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
  return {
    plan,
    choices: { ...choices, vary: varied?.canVary ? cases : undefined },
    solution: final ?? solution,
    starter,
    withheld: others.filter(passesAll).map(({ version }) => version),
    trouble: solution ? undefined : loaded.trouble,
  };
}

/** Whether a version that does not pass every test is certainly the starter. */
function isSurelyStarter({ version, result }: GradedVersion, { isWorkHandedOut }: Plan): boolean {
  const share =
    result && !result.stopped && result.score !== null ? result.score / result.maxScore : undefined;
  if (version.namedAs === "starter") return true;
  if (share !== undefined && share > 0.75) return false;
  return (
    Boolean(isWorkHandedOut) || looksUnfinished(version) || (share !== undefined && share < 0.5)
  );
}
