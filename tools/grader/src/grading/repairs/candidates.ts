// Finds the student's files that may be a required file under another name.

import { posix } from "node:path";
import { type Files, once, type Tree, textOf } from "@goldleaf/base";
import {
  absentPaths,
  isInBackupFolder,
  isTestPath,
  ownFiles,
  providedPaths,
  requiredFiles,
  resembles,
  sourcesUsedBy,
} from "#intake";
import { endingOf, languageOf, namesIn } from "#languages";
import type { Assignment } from "#model";

/** If there are more candidates than this, none of them is taken to be the program. */
const maxCandidates = 20;

export interface Absent {
  path: string;
  candidates: string[];
  /** The only candidate, provided that it is not also a candidate for another absent file. */
  match?: string;
}

/**
 * Lists each required file that `tree` lacks, with its candidates. Other files of the same type are
 * candidates only if no file has a similar name.
 */
export function absentFiles(tree: Tree, assignment: Assignment): Absent[] {
  const required = requiredFiles(assignment);
  const provided = new Set(providedPaths(assignment).map((path) => posix.basename(path)));
  const isRequiredName = (name: string) => required.some((path) => posix.basename(path) === name);
  const own = ownFiles(tree, assignment);
  const spare = [...own]
    .filter(([path, bytes]) => bytes.length > 0 && !required.includes(path))
    .map(([path]) => ({ path, name: posix.basename(path) }))
    // VS Code leaves this file behind when a student runs a selection.
    .filter(({ name }) => !name.startsWith("tempCodeRunnerFile."))
    .filter(({ name }) => !provided.has(name) || isRequiredName(name));
  // A backup is a candidate only if the student has no other file of that type.
  const isPassedOver = (path: string) =>
    isInBackupFolder(path, required) &&
    [...own.keys()].some(
      (other) => !isInBackupFolder(other, required) && endingOf(other) === endingOf(path),
    );
  const spareFor = (wanted: string) =>
    spare.filter(({ path }) => (isTestPath(wanted) || !isTestPath(path)) && !isPassedOver(path));

  const byName = absentPaths(tree, assignment).map((path) => {
    // With list.h and linked_list.h both required, Linked_list.h is no candidate for list.h.
    const longer = required.filter((other) => isLongerNameOf(other, path));
    const alike = spareFor(path).filter(
      ({ name }) => resembles(name, path) && !longer.some((other) => resembles(name, other)),
    );
    const exact = alike.filter(({ name }) => name === posix.basename(path));
    const least = Math.min(...exact.map((file) => depthOf(file.path)));
    const found = exact.length > 0 ? exact.filter((file) => depthOf(file.path) === least) : alike;
    return { path, candidates: found.map((file) => file.path) };
  });
  const present = required.filter((path) => own.has(path));
  const helpers = once(() => sourcesUsedBy(present, own));
  const absent = byName.map(({ path, candidates }) => {
    if (candidates.length > 0 || endingOf(path) === "") return { path, candidates };
    const ofItsKind = spareFor(path)
      .filter(({ name }) => endingOf(name) === endingOf(path))
      .filter((file) => isTestPath(file.path) === isTestPath(path))
      .filter(({ name }) => !required.some((other) => resembles(name, other)))
      .filter(
        (file) => !helpers().has(file.path) || definesSame(file.path, path, tree, assignment),
      );
    // A program in C may have been saved as main.cpp. Its build then shows whether it is C.
    const ofOtherEnding = spareFor(path).filter(
      ({ name }) => isOtherSource(name, path) && !isRequiredName(name),
    );
    const found = (ofItsKind.length > 0 ? ofItsKind : ofOtherEnding).map((file) => file.path);
    return { path, candidates: topmost(found, own) };
  });
  return absent.map((file) => {
    const [only = "", second] = file.candidates;
    const claims = absent.filter(({ candidates }) => candidates.includes(only));
    return second === undefined && claims.length === 1 ? { ...file, match: only } : file;
  });
}

/**
 * Whether a helper of the student's has a name that the solution's `wanted` file defines. It is true if
 * no such name is known.
 */
function definesSame(
  helper: string,
  wanted: string,
  tree: Tree,
  { solution }: Assignment,
): boolean {
  const definition = /^(?:\w+ +)*(?:def|class|function|struct|func|fn) +(\w+)/gm;
  const names = namesIn(textOf(solution?.tree ?? new Map(), wanted), definition);
  const words = new Set(textOf(tree, helper).split(/\W+/));
  return names.length === 0 || names.some((name) => words.has(name));
}

const depthOf = (path: string) => path.split("/").length;

/** If one of these sources uses all the others, that one is the program, and the others are its helpers. */
function topmost(paths: string[], own: Files): string[] {
  const usesAll = (path: string) => {
    const used = sourcesUsedBy([path], own);
    return paths.every((other) => used.has(other));
  };
  const tops = paths.length > 1 && paths.length <= maxCandidates ? paths.filter(usesAll) : [];
  return tops.length === 1 ? tops : paths;
}

/**
 * Whether two source files differ only in their endings, as `main.cpp` and `main.c` do. A header can stand
 * only for another header.
 */
function isOtherSource(name: string, wanted: string): boolean {
  const stemOf = (path: string) => posix.parse(path).name.toLowerCase();
  const isHeader = (path: string) => /\.h\w*$/.test(path);
  return (
    stemOf(name) === stemOf(wanted) &&
    [name, wanted].every((path) => languageOf(path) !== undefined && !path.endsWith(".ipynb")) &&
    isHeader(name) === isHeader(wanted)
  );
}

function isLongerNameOf(other: string, path: string): boolean {
  const name = posix.basename(other);
  return name.length > posix.basename(path).length && resembles(name, path);
}
