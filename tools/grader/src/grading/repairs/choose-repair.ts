// A hand-in is repaired only where there is one possible meaning, and never to a lower score.

import { posix } from "node:path";
import { cut, type Tree } from "@goldleaf/base";
import { resembles, straySources } from "#intake";
import { languageOf } from "#languages";
import type { Assignment } from "#model";
import { type GradedRun, scoreOfRun } from "../graded-run.ts";
import { type Absent, absentFiles } from "./candidates.ts";
import { cleanSources, type Repaired } from "./clean-sources.ts";
import { doubtsAbout } from "./doubts.ts";
import { renameFiles } from "./rename.ts";
import { hasFailures, isNeeded, isUnbuilt, mayNotHaveStarted, scoresNothing } from "./symptoms.ts";

/** One form of a hand-in's files, with the run of the checks on it. */
export interface Attempt extends Repaired {
  run: GradedRun;
}

/** Runs the checks on these files. With `isFinal`, no other form of them will be tried. */
export type RunFiles = (files: Tree, isFinal: boolean) => Promise<GradedRun>;

/** Tries the hand-in with each repair that may help it, and returns the attempt that counts. */
export async function chooseRepair(
  given: Tree,
  assignment: Assignment,
  runFiles: RunFiles,
): Promise<Attempt> {
  const cleaned = cleanSources(given, assignment);
  const absent = absentFiles(given, assignment);
  const hasOneForm =
    cleaned.notes.length === 0 &&
    !absent.some(({ match }) => match) &&
    straySources(cleaned.tree, assignment).length === 0;
  const runOn = (files: Tree) => runFiles(files, hasOneForm);

  const first = await cleanedOrAsGiven(given, assignment, runOn);
  if (!hasFailures(first.run)) return first;
  const paths = absent.map(({ path }) => path);
  const isStuck = mayNotHaveStarted(first.run, paths, assignment);
  const named = isStuck ? await withBetterNames(first, given, absent, assignment, runOn) : first;
  const best = await withoutStrays(named, assignment, runOn);
  if (!hasFailures(best.run)) return best;
  return {
    ...best,
    notes: [...best.notes, ...doubtsAbout(best.tree, best.run, isStuck, assignment)],
  };
}

type RunOn = (files: Tree) => Promise<GradedRun>;

/** Should the program do better with its byte-order marks and line ends, it keeps them. */
async function cleanedOrAsGiven(
  given: Tree,
  assignment: Assignment,
  runOn: RunOn,
): Promise<Attempt> {
  const cleaned = cleanSources(given, assignment);
  const run = await runOn(cleaned.tree);
  const score = scoreOfRun(run);
  if (cleaned.notes.length === 0 || score === null || !hasFailures(run)) return { ...cleaned, run };
  const asGiven = await runOn(given);
  const isBetter = (scoreOfRun(asGiven) ?? 0) > score;
  return isBetter ? { tree: given, notes: [], run: asGiven } : { ...cleaned, run };
}

async function withBetterNames(
  before: Attempt,
  given: Tree,
  absent: Absent[],
  assignment: Assignment,
  runOn: RunOn,
): Promise<Attempt> {
  const needs = (path: string) => isNeeded(path, before.run, assignment);
  // A README that nothing asks for is not what keeps a program from starting.
  const matched = absent.filter(({ path, match }) => match && (languageOf(path) || needs(path)));
  if (matched.length === 0) return before;
  const names = new Map(matched.map(({ path, match }) => [match as string, path]));
  const renamed = renameFiles(given, names, assignment);
  const after = await cleanedOrAsGiven(renamed.tree, assignment, runOn);

  const [was, is] = [scoreOfRun(before.run) ?? 0, scoreOfRun(after.run)];
  // At the same score, the student learns more from their own bug than from a missing file.
  const isTelling = matched.some(({ path }) => needs(path));
  // With no score, the grader had trouble, for which the student must not keep a zero.
  if (is !== null && (is < was || (is === was && !isTelling))) return before;
  // The new name may be why it does not build, as when a Java class is named after its file. And a
  // file that only is of the right kind, and earns nothing, may be some other file.
  const isUnlike = [...names].some(([from, to]) => !resembles(posix.basename(from), to));
  const needsAttention = isUnbuilt(after.run) || (is === 0 && isUnlike);
  const notes = renamed.notes.map((note) => ({ ...note, needsAttention }));
  return { ...after, notes: [...notes, ...after.notes] };
}

/** A scratch file can shadow a library, or bring a second `main`, and so cost a right program every point. */
async function withoutStrays(
  before: Attempt,
  assignment: Assignment,
  runOn: RunOn,
): Promise<Attempt> {
  const strays = scoresNothing(before.run) ? straySources(before.tree, assignment) : [];
  if (strays.length === 0) return before;
  const tree = new Map([...before.tree].filter(([path]) => !strays.includes(path)));
  const run = await runOn(tree);
  if (!scoreOfRun(run)) return before;
  const [names, them] = [cut(strays.join(", "), 200), strays.length > 1 ? "them" : "it"];
  const text = `Graded without ${names}, since the work scored nothing with ${them}; leave ${them} out of your hand-in`;
  return { tree, run, notes: [...before.notes, { text }] };
}
