// Warns about work that never ran because it is in another file than the one that the assignment names.

import { posix } from "node:path";
import { cut, decodeFile, filesOf, type Tree } from "@goldleaf/base";
import { isRespelling, isTestPath, ownFiles, requiredFiles, straySources } from "#intake";
import { endingOf, isLibraryName, languageOf } from "#languages";
import type { Assignment } from "#model";
import type { Attempt } from "./form.ts";
import { complainsOf, isUnbuilt, outputOf, scoresNothing, visibleOutputOf } from "./symptoms.ts";

/** `given` holds the files as they were submitted, including any that a repair has left out. */
export function warningsAboutUnusedFiles(
  { tree: graded, run, renamed, places }: Attempt,
  given: Tree,
  assignment: Assignment,
): string[] {
  const tree = renamed ? graded : new Map([...given, ...graded]);
  const strays = straySources(tree, assignment, places);
  if (strays.length === 0) return [];
  const list = (paths: string[]) => cut(paths.join(", "), 200);
  const isZero = scoresNothing(run);

  // Where the assignment names no file, a student may rightly add files and leave the starter's alone.
  const mustChangeStarter = isZero || assignment.submission.files.length > 0;
  if (mustChangeStarter && isUntouchedStarter(tree, strays, assignment))
    return [
      `The files that were graded are the starter's, unchanged. If your work is in ${list(strays)}, submit it under the name that the assignment asks for`,
    ];
  if (!isZero) return [];

  const wanted = requiredFiles(assignment).filter((path) => tree.has(path));
  const copies = strays.filter((path) =>
    wanted.some((name) => isRespelling(posix.basename(path), name)),
  );
  if (copies.length > 0)
    return [
      `${list(copies)} ${copies.length > 1 ? "look like other versions of files that were" : "looks like another version of a file that was"} graded; submit only the one that should count`,
    ];
  const namedIn = (output: string) =>
    strays.filter(
      (path) =>
        complainsOf(output, path) && (output.includes(path) || !tree.has(posix.basename(path))),
    );
  const [openly, anywhere] = [namedIn(visibleOutputOf(run)), namedIn(outputOf(run))];
  // If only the files that a hidden check complains about were named, the list could reveal its input.
  if (anywhere.length > 0)
    return [
      `An error names ${openly.length > 0 ? list(openly) : `one of ${list(strays)}`}, which the assignment does not ask for`,
    ];
  const files = filesOf(tree);
  const isWork = (path: string) =>
    wanted.some((name) => endingOf(name) === endingOf(path)) &&
    !isTestPath(path) &&
    !path.split("/").some(isLibraryName) &&
    `${files.get(path)}`.trim() !== "";
  // If the build failed, its error is the known cause, so no other file is blamed.
  const work = isUnbuilt(run) ? [] : strays.filter(isWork);
  return work.length > 0
    ? [
        `Goldleaf graded ${list(wanted)}, which earned nothing. If your work is in ${list(work)}, submit it under the name that the assignment asks for`,
      ]
    : [];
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
