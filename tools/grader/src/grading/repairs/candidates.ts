// Which of a student's files may be a wanted one under another name.

import { posix } from "node:path";
import type { Tree } from "@goldleaf/base";
import { isTestPath, ownFiles, providedPaths, requiredFiles, resembles } from "#intake";
import { endingOf } from "#languages";
import type { Assignment } from "#model";

export interface Absent {
  path: string;
  candidates: string[];
  /** Its only candidate, if no other absent file has a claim on that. */
  match?: string;
}

/** Each required file that `tree` lacks. A file of the same kind counts only if no name resembles it. */
export function absentFiles(tree: Tree, assignment: Assignment): Absent[] {
  const required = requiredFiles(assignment);
  const provided = new Set(providedPaths(assignment).map((path) => posix.basename(path)));
  const isRequiredName = (name: string) => required.some((path) => posix.basename(path) === name);
  const spare = [...ownFiles(tree, assignment)]
    .filter(([path, bytes]) => bytes.length > 0 && !required.includes(path))
    .map(([path]) => ({ path, name: posix.basename(path) }))
    .filter(({ name }) => !provided.has(name) || isRequiredName(name));
  const spareFor = (wanted: string) =>
    spare.filter(({ path }) => isTestPath(wanted) || !isTestPath(path));

  const byName = required
    .filter((path) => !tree.has(path))
    .map((path) => {
      // With list.h and linked_list.h both required, Linked_list.h is no candidate for list.h.
      const longer = required.filter((other) => isLongerNameOf(other, path));
      const alike = spareFor(path).filter(
        ({ name }) => resembles(name, path) && !longer.some((other) => resembles(name, other)),
      );
      return { path, candidates: alike.map((file) => file.path) };
    });
  const absent = byName.map(({ path, candidates }) => {
    if (candidates.length > 0 || endingOf(path) === "") return { path, candidates };
    const ofItsKind = spareFor(path)
      .filter(({ name }) => endingOf(name) === endingOf(path))
      .filter((file) => isTestPath(file.path) === isTestPath(path))
      .filter(({ name }) => !required.some((other) => resembles(name, other)));
    return { path, candidates: ofItsKind.map((file) => file.path) };
  });
  return absent.map((one) => {
    const [only = "", second] = one.candidates;
    const claims = absent.filter(({ candidates }) => candidates.includes(only));
    return second === undefined && claims.length === 1 ? { ...one, match: only } : one;
  });
}

function isLongerNameOf(other: string, path: string): boolean {
  const name = posix.basename(other);
  return name.length > posix.basename(path).length && resembles(name, path);
}
