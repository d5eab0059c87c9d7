// What staff must be told about a hand-in that fails, where no repair was certain enough to make.

import { posix } from "node:path";
import { cut, decodeFile, filesOf, type Tree } from "@goldleaf/base";
import { isRespelling, ownFiles, requiredFiles, straySources } from "#intake";
import { languageOf } from "#languages";
import type { Assignment, Note } from "#model";
import type { GradedRun } from "../graded-run.ts";
import { type Absent, absentFiles } from "./candidates.ts";
import { explainFailure } from "./causes.ts";
import { complainsOf, isNeeded, outputOf, scoresNothing, visibleOutputOf } from "./symptoms.ts";

/**
 * Notes that need attention. The first kind of doubt that applies is the one that is told. `isStuck`
 * says that the student's code may never have started.
 */
export function doubtsAbout(
  tree: Tree,
  run: GradedRun,
  isStuck: boolean,
  assignment: Assignment,
): Note[] {
  const output = outputOf(run);
  const unresolved = absentFiles(tree, assignment)
    .filter(({ candidates }) => candidates.length > 0)
    .filter(({ path }) => (isStuck ? isNeeded(path, run, assignment) : complainsOf(output, path)))
    .map((one) => ({ text: describeAbsent(one), needsAttention: true, explains: one.path }));
  if (unresolved.length > 0) return unresolved;
  const causes = causesOf(tree, run, assignment);
  const texts = causes.length > 0 ? causes : doubtsAboutStrays(tree, run, assignment);
  return texts.map((text) => ({ text, needsAttention: true }));
}

function describeAbsent({ path, candidates, match }: Absent): string {
  const names = cut(candidates.join(", "), 200);
  if (match) return `${path} is missing; if ${match} is meant to be it, hand it in under that name`;
  return candidates.length > 1
    ? `${path} is missing, and more than one file could be it (${names}); give the right one that name`
    : `${path} is missing, and ${names} could be it or another missing file; give each file its right name`;
}

const hiddenCause =
  "A hidden check suggests that the program does not start; look at the letter case of file names, the files' encoding, and any `#!` or `package` line";

/** A cause that only a hidden check shows gets fixed words, since its own could spell out the input. */
function causesOf(tree: Tree, run: GradedRun, assignment: Assignment): string[] {
  const causes = explainFailure(tree, visibleOutputOf(run), assignment);
  if (causes.length > 0) return causes;
  return explainFailure(tree, outputOf(run), assignment).length > 0 ? [hiddenCause] : [];
}

function doubtsAboutStrays(tree: Tree, run: GradedRun, assignment: Assignment): string[] {
  const strays = straySources(tree, assignment);
  if (strays.length === 0) return [];
  const list = (paths: string[]) => cut(paths.join(", "), 200);
  const isZero = scoresNothing(run);
  const graded = requiredFiles(assignment).filter((path) => tree.has(path));

  // Where the assignment names no file, a student may rightly add files and leave the starter's alone.
  if (
    (isZero || assignment.submission.files.length > 0) &&
    isUntouchedStarter(tree, strays, assignment)
  )
    return [
      `The files that were graded are the starter's, unchanged. If your work is in ${list(strays)}, hand it in under the name that the assignment asks for`,
    ];
  if (!isZero) return [];

  const copies = strays.filter((path) =>
    graded.some((one) => isRespelling(posix.basename(path), one)),
  );
  if (copies.length > 0)
    return [
      `${list(copies)} looks like another version of a file that was graded; hand in only the one that should count`,
    ];
  const namedIn = (output: string) => strays.filter((path) => complainsOf(output, path));
  const [openly, anywhere] = [namedIn(visibleOutputOf(run)), namedIn(outputOf(run))];
  if (anywhere.length === 0) return [];
  // Naming only the files that a hidden check complains of could spell out its input.
  const named = openly.length > 0 ? list(openly) : `one of ${list(strays)}`;
  return [
    `An error names ${named}, which the assignment does not ask for; leave out what your program does not need`,
  ];
}

/** Whether every source file besides the `strays` is as the starter has it, line ends aside. */
function isUntouchedStarter(tree: Tree, strays: string[], assignment: Assignment): boolean {
  const starter = filesOf(assignment.starter?.tree ?? new Map());
  const plain = (bytes: Buffer | undefined) =>
    bytes && decodeFile(bytes).replaceAll("\r", "").trimEnd();
  const kept = [...ownFiles(tree, assignment)].filter(
    ([path]) => languageOf(path) && !strays.includes(path),
  );
  return (
    kept.length > 0 && kept.every(([path, bytes]) => plain(bytes) === plain(starter.get(path)))
  );
}
