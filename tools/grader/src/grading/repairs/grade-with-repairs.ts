// A hand-in is repaired only where there is one possible meaning, and never to a lower score.
import { posix } from "node:path";
import { cut } from "../../base/text.ts";
import { resembles } from "../../intake/names.ts";
import { languageOf } from "../../languages/languages.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Tree } from "../../model/files.ts";
import type { Graded } from "../grade-program.ts";
import { type Absent, absentFiles } from "./candidates.ts";
import { explainFailure } from "./causes.ts";
import { cleanSources, type Repaired } from "./clean-sources.ts";
import { renameFiles } from "./rename.ts";
import {
  complainsOf,
  hasFailures,
  isNeeded,
  isUnbuilt,
  mayNotHaveStarted,
  outputOf,
  visibleOutputOf,
} from "./symptoms.ts";

interface Attempt extends Repaired {
  graded: Graded;
}

type Grade = (tree: Tree) => Promise<Graded>;

/** Whether `gradeWithRepairs` could grade more than once. */
export const mayBeRepaired = (given: Tree, assignment: Assignment): boolean =>
  cleanSources(given, assignment).notes.length > 0 ||
  absentFiles(given, assignment).some(({ match }) => match);

/** The files that were graded in the end, with their result and all that is to be said of them. */
export async function gradeWithRepairs(
  given: Tree,
  assignment: Assignment,
  grade: Grade,
): Promise<Attempt> {
  let best = await gradeClean(given, assignment, grade);
  if (!hasFailures(best.graded)) return best;

  const absent = absentFiles(given, assignment);
  const paths = absent.map(({ path }) => path);
  const isStuck = mayNotHaveStarted(best.graded, paths, assignment);
  if (isStuck) best = await withBetterNames(best, given, absent, assignment, grade);
  if (!hasFailures(best.graded)) return best;

  const { tree, graded } = best;
  const output = outputOf(graded);
  const unresolved = absentFiles(tree, assignment)
    .filter(({ candidates }) => candidates.length > 0)
    .filter(({ path }) =>
      isStuck ? isNeeded(path, graded, assignment) : complainsOf(output, path),
    )
    .map((one) => ({ text: describeAbsent(one), needsAttention: true, explains: one.path }));
  if (unresolved.length > 0) return { ...best, notes: [...best.notes, ...unresolved] };
  const notes = causesOf(best, assignment).map((text) => ({ text, needsAttention: true }));
  return { ...best, notes: [...best.notes, ...notes] };
}

const hiddenCause =
  "A hidden check suggests that the program does not start; look at the letter case of file names, the files' encoding, and any `#!` or `package` line";

/** A cause that only a hidden check shows gets fixed words, since its own could spell out the input. */
function causesOf({ tree, graded }: Attempt, assignment: Assignment): string[] {
  const causes = explainFailure(tree, visibleOutputOf(graded), assignment);
  if (causes.length > 0) return causes;
  return explainFailure(tree, outputOf(graded), assignment).length > 0 ? [hiddenCause] : [];
}

/** Should the program do better with its byte-order marks and line ends, it keeps them. */
async function gradeClean(given: Tree, assignment: Assignment, grade: Grade): Promise<Attempt> {
  const cleaned = cleanSources(given, assignment);
  const graded = await grade(cleaned.tree);
  if (cleaned.notes.length === 0 || graded.score === null || !hasFailures(graded))
    return { ...cleaned, graded };
  const asGiven = await grade(given);
  const isBetter = (asGiven.score ?? 0) > graded.score;
  return isBetter ? { tree: given, notes: [], graded: asGiven } : { ...cleaned, graded };
}

async function withBetterNames(
  before: Attempt,
  given: Tree,
  absent: Absent[],
  assignment: Assignment,
  grade: Grade,
): Promise<Attempt> {
  const needs = (path: string) => isNeeded(path, before.graded, assignment);
  // A README that nothing asks for is not what keeps a program from starting.
  const matched = absent.filter(({ path, match }) => match && (languageOf(path) || needs(path)));
  if (matched.length === 0) return before;
  const names = new Map(matched.map(({ path, match }) => [match as string, path]));
  const renamed = renameFiles(given, names, assignment);
  const after = await gradeClean(renamed.tree, assignment, grade);

  const [was, is] = [before.graded.score ?? 0, after.graded.score];
  // At the same score, the student learns more from their own bug than from a missing file.
  const isTelling = matched.some(({ path }) => needs(path));
  // With no score, the grader had trouble, for which the student must not keep a zero.
  if (is !== null && (is < was || (is === was && !isTelling))) return before;
  // The new name may be why it does not build, as when a Java class is named after its file. And a
  // file that only is of the right kind, and earns nothing, may be some other file.
  const isUnlike = [...names].some(([from, to]) => !resembles(posix.basename(from), to));
  const needsAttention = isUnbuilt(after.graded) || (is === 0 && isUnlike);
  const notes = renamed.notes.map((note) => ({ ...note, needsAttention }));
  return { ...after, notes: [...notes, ...after.notes] };
}

function describeAbsent({ path, candidates, match }: Absent): string {
  const names = cut(candidates.join(", "), 200);
  if (match) return `${path} is missing; if ${match} is meant to be it, hand it in under that name`;
  return candidates.length > 1
    ? `${path} is missing, and more than one file could be it (${names}); give the right one that name`
    : `${path} is missing, and ${names} could be it or another missing file; give each file its right name`;
}
