// What an assignment asks a student to submit, and to leave out.

import { posix } from "node:path";
import type { Tree } from "@goldleaf/base";
import ignore from "ignore";
import { split } from "shlex";
import { languageOf, moduleFileOf, notebooksToLoad } from "#languages";
import type { Assignment } from "#model";
import type { Folder } from "./listing.ts";

/** Tests a path against `submission.ignore`. A folder's path must end in a slash. */
export function ignoring({ submission }: Assignment): (path: string) => boolean {
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(submission.ignore);
  return (path) => path !== "" && patterns.ignores(path);
}

/**
 * The paths in `submission.files` that the student must supply. Without that key, the paths that the
 * commands read are used.
 */
export function wantedPaths(assignment: Assignment): string[] {
  const { submission } = assignment;
  const paths =
    submission.files.length > 0 ? submission.files.map(posix.normalize) : namedPaths(assignment);
  return [...new Set(paths)].filter((path) => !submission.provide?.tree.has(path));
}

/** The files and folders that `build` and `run` read. */
function namedPaths(assignment: Assignment): string[] {
  const { build, run = "", program } = assignment.submission;
  const output = /(?:-o|>)\s*(\S+)/g;
  const made = [...(build ?? "").matchAll(output)].map(([, path = ""]) => posix.normalize(path));
  const isBuilt = (path: string) =>
    made.includes(path) || (build !== undefined && path === program);
  const ignores = ignoring(assignment);
  return [...(build ?? "").replace(output, "").split(/\s+/), ...split(run)]
    .filter((word) => /^(\.\/)?\w[\w.-]*(\.\w+$|\/)|^\.\/\w+$/.test(word))
    .map(posix.normalize)
    .filter((path) => !isBuilt(path) && !ignores(path));
}

/** The paths of all the instructor's files that are copied over a submission, for any group. */
export const providedPaths = ({ submission, groups }: Assignment): string[] =>
  [submission, ...groups].flatMap(({ provide }) => [...(provide?.tree.keys() ?? [])]);

/** The file names that identify a submission's top folder, with the most reliable first. */
export const markersOf = (assignment: Assignment): string[] => [
  ...new Set(wantedPaths(assignment).map((path) => path.split("/")[0]?.toLowerCase() ?? "")),
];

export function markersIn(folder: Folder, markers: string[]): string[] {
  const names = new Set(folder.list().map(({ name }) => name.toLowerCase()));
  return markers.filter((marker) => names.has(marker));
}

/** The files that a student must submit. Among files that only a command names, only source files count. */
export function requiredFiles(assignment: Assignment): string[] {
  const { files, build, program } = assignment.submission;
  // The module that is generated from a notebook is never submitted.
  const made = notebooksToLoad(files, files).map(moduleFileOf);
  const provided = new Set([...providedPaths(assignment), ...made]);
  const named = files.length === 0 || build === undefined ? namedPaths(assignment) : [];
  const isCode = (path: string, index: number) =>
    languageOf(path) || path === program || (build === undefined && index === 0);
  const code = named
    .filter(isCode)
    .filter((path) => !provided.has(path) && !/[*?$]|\/$/.test(path));
  return [...new Set([...(files.length > 0 ? wantedPaths(assignment) : []), ...code])];
}

/** The paths that are part of the work: those that are asked for, and the solution's and the starter's. */
export const expectedPaths = (assignment: Assignment): string[] => [
  ...new Set([
    ...requiredFiles(assignment),
    ...[assignment.solution, assignment.starter].flatMap((folder) => [
      ...(folder?.tree.keys() ?? []),
    ]),
  ]),
];

/** The required files that a submission lacks. A notebook counts as the module of its name. */
export const absentPaths = (tree: Tree, assignment: Assignment): string[] =>
  requiredFiles(assignment).filter(
    (path) => !tree.has(path) && notebooksToLoad([...tree.keys()], [path]).length === 0,
  );
