// Tests often compare a student's code with a copy of the solution, which students must never get.

import { filesOf, squeezedText, type Tree } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { languageOf } from "#languages";
import type { Assignment } from "#model";

/**
 * Maps each of these files that is a copy of a file which students must write to that file's path in
 * the solution.
 */
export function solutionCopies(
  files: Tree,
  { solution, starter, submission, groups }: Assignment,
): Map<string, string> {
  const given = new Set([...filesOf(starter?.tree ?? new Map()).values()].map(squeezedText));
  // The solution may hold the tests and their helpers too, in a folder of any name.
  const isProvided = (path: string, by: { provide?: { tree: Tree } }[]) =>
    by.some(({ provide }) =>
      [...(provide?.tree.keys() ?? [])].some((other) => `/${path}`.endsWith(`/${other}`)),
    );
  const mustWrite = (path: string) =>
    submission.files.length > 0 && !isTestPath(path)
      ? submission.files.includes(path) && !isProvided(path, [submission])
      : !isProvided(path, [submission, ...groups]);
  const originals = new Map(
    [...filesOf(solution?.tree ?? new Map())]
      .filter(([path]) => languageOf(path) && mustWrite(path))
      .map(([path, bytes]) => [squeezedText(bytes), path] as const)
      .filter(([text]) => text !== "" && !given.has(text)),
  );
  return new Map(
    [...filesOf(files)].flatMap(([path, bytes]) => {
      // A larger file is data rather than source, so it is not decoded.
      const original = bytes.length < 1_000_000 && originals.get(squeezedText(bytes));
      return original ? [[path, original]] : [];
    }),
  );
}

const searched = new WeakMap<Tree, boolean>();

/** The answer is remembered, because it is needed for every failure in a class. */
export function holdsSolution({ tree }: { tree: Tree }, assignment: Assignment): boolean {
  const holds = searched.get(tree) ?? solutionCopies(tree, assignment).size > 0;
  searched.set(tree, holds);
  return holds;
}
