// The checks that an import makes of itself, once the solution and the starter are known.
import { partOf, type Tree } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import {
  type Choices,
  type Course,
  isSource,
  type OwnGrader,
  ownGraderOf,
  type Plan,
  type Version,
} from "#importing";
import type { Result } from "#model";
import { checksThatCannotFail } from "./can-fail.ts";
import { gradeSubmission } from "./grade-submission.ts";
import { askReferee, type Ruling } from "./referee.ts";
import { type TriedSubmission, tryEarlierClass } from "./try-earlier-class.ts";
import { withTrialGrader } from "./try-import.ts";

export interface Proof {
  own?: OwnGrader;
  /**
   * The verdict of the course's own grader on each version, if the assignment can grade yet. It is
   * empty without a sandbox.
   */
  rulings?: Map<Version, Ruling>;
  /** The solution's folder as the instructor keeps it, graded as a student's would be. */
  asKept?: Result;
  /** The starter, with copies of the grader's files that always succeed. */
  sabotaged?: Result;
  cannotFail: string[];
  tried?: TriedSubmission[];
}

interface Request {
  course: Course;
  plan: Plan;
  choices: Choices;
  dir: string;
  /** A folder of earlier submissions. */
  earlier?: string;
}

export async function proveImport(
  { course, plan, choices, dir, earlier }: Request,
  machine: Machine,
): Promise<Proof> {
  const { solution, starter } = choices;
  const own = plan.own ?? ownGraderOf(course);
  const proof: Proof = { own, cannotFail: [] };
  const trial = await withTrialGrader(
    { plan, choices, dir, needsSandbox: earlier !== undefined },
    machine,
    async (grader, prepared) => {
      const groups = prepared.filter(({ group }) => group.points > 0);
      const graded = async (name: string, tree: Tree) =>
        (
          await gradeSubmission(
            { name, load: async () => tree },
            { groups, workers: grader.workers },
            grader,
          )
        ).result;
      proof.rulings = new Map();
      for (const version of [solution, starter]) {
        const ruling = own && version && (await askReferee(own, version.tree, grader));
        if (ruling) proof.rulings.set(version, ruling);
      }
      const kept = solution && folderOf(solution, course);
      if (kept) proof.asKept = await graded("solution", kept);
      if (plan.sabotage)
        proof.sabotaged = await graded(
          "starter",
          new Map([...(starter?.tree ?? []), ...plan.sabotage]),
        );
      proof.cannotFail = await checksThatCannotFail(groups, grader);
      if (earlier !== undefined) proof.tried = await tryEarlierClass(earlier, own, groups, grader);
      return {};
    },
  );
  if (earlier !== undefined && proof.tried === undefined)
    machine.warn(
      `--try graded nobody: ${trial.trouble ?? "the assignment has no solution that passes yet"}`,
    );
  return proof;
}

/**
 * Returns the folder in which the instructor keeps the solution. It is undefined unless that folder has all
 * of the solution's code, and other files as well.
 */
function folderOf({ place, tree }: Version, course: Course): Tree | undefined {
  const kept =
    place === course.place
      ? course.tree
      : course.versions.find((version) => version.place === place)?.tree;
  const isWhole = kept && [...tree.keys()].filter(isSource).every((path) => kept.has(path));
  return isWhole && kept.size > tree.size
    ? partOf(kept, (path) => !path.startsWith("."))
    : undefined;
}
