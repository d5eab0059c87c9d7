// What the students' copy of an assignment may hold.

import { count, escapeRegExp, filesOf, GraderError, partOf, type Tree } from "@goldleaf/base";
import { languageOf } from "#languages";
import { type Assignment, type Group, shellLinesOf, type Visibility } from "#model";
import { holdsSecrets } from "./checks.ts";
import { solutionCopies } from "./solution-copies.ts";
import { withUsedFiles } from "./used-files.ts";

/** Called with each thing that is left out, and the reason. */
export type Drop = (what: string, why: string) => undefined;

interface GroupWithChecks {
  group: Group;
  checks: { visibility?: Visibility }[];
  /** The checks that students can run, and the files that hold hidden tests. */
  studentPart?: { checks: string[]; secretPaths: Set<string>; whyWithheld: string };
}

/** Leaves out each file that holds a hidden test, and any other group that has that file. */
export function withoutHiddenTests<Prepared extends GroupWithChecks>(
  prepared: Prepared[],
  drop: Drop,
): Prepared[] {
  const secret = prepared.filter(
    ({ group, checks, studentPart }) =>
      holdsSecrets(group, checks) || (studentPart?.checks ?? checks).length < checks.length,
  );
  return prepared.filter((candidate) => {
    const { name, provide } = candidate.group;
    if (secret.includes(candidate)) {
      const kept = candidate.studentPart?.checks.length ?? 0;
      const why = candidate.studentPart?.whyWithheld || "whose files hold hidden tests";
      if (kept === 0) return drop(`the group ${name}`, why);
      drop(`${count(candidate.checks.length - kept, "test")} of the group ${name}`, why);
      return true;
    }
    const isShared = provide && secret.some(({ group }) => group.provide?.dir === provide.dir);
    return !isShared || drop(`the group ${name}`, "whose files hold hidden tests");
  });
}

/**
 * The files of `submission.provide`, without those that hold hidden tests or that only a dropped
 * group's shell line names. The second rule is only a guess and gives no protection, as
 * `exposureWarnings` says.
 */
export function publicSharedFiles(
  { submission, solution, starter, groups: all }: Assignment,
  kept: Group[],
  prepared: GroupWithChecks[],
  drop: Drop,
): Tree {
  const provided: Tree = submission.provide?.tree ?? new Map();
  const linesOf = (some: Group[]) => some.flatMap(shellLinesOf);
  const hiddenLines = linesOf(all.filter((group) => !kept.includes(group))).join("\n");
  const openLines = [...linesOf(kept), submission.build, submission.run].join("\n");
  const work: Tree = (solution ?? starter)?.tree ?? new Map();
  // A Makefile may name the hidden tests too, so it does not show what the students' code needs.
  const code = [...work.keys()].filter((path) => languageOf(path)?.defaults && !provided.has(path));
  const together = filesOf(new Map([...work, ...provided]));
  const needed = withUsedFiles(code, [...provided.keys()], together);
  return partOf(provided, (path) => {
    if (namesPath(hiddenLines, path) && !namesPath(openLines, path) && !needed.has(path))
      return (
        drop(`the provided file ${path}`, "which only a group that is left out names") ?? false
      );
    return !prepared.some(({ studentPart }) => studentPart?.secretPaths.has(path));
  });
}

/** Whether the lines hold this whole path, and not just a longer one such as test_util.py for util.py. */
const namesPath = (lines: string, path: string) =>
  new RegExp(`(?<![\\w.-]|[\\w-]/)${escapeRegExp(path)}(?![\\w.-])`).test(lines);

/**
 * Throws if a provided file is a copy of the solution. It cannot simply be left out, since there is no
 * telling what would break without it.
 */
export function requireNoSolution(provided: Tree, assignment: Assignment): void {
  for (const [path, original] of solutionCopies(provided, assignment))
    throw new GraderError(
      `the students' copy would hold ${path}, which is a copy of the solution's ${original}; provide it only to a hidden group`,
    );
}

/** Why a `vary` group that needs review runs only in a class. */
export const whyUnreviewed =
  "since no staff are there to say whether its inputs are legal. If you have checked the rules that `grade verify` prints, give it `review: false`";
