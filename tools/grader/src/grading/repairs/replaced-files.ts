// Warns when a provided file replaces a student's file of the same name, and their code uses that file.

import { filesOf, squeezedText, type Tree } from "@goldleaf/base";
import { expectedPaths, ownFiles, sourcesUsedBy } from "#intake";
import { endingOf, languageOf } from "#languages";
import type { Assignment } from "#model";

/**
 * Gives a sentence for each replaced source file that the student's code uses, unless it is a copy of
 * one of the course's files.
 */
export function replacedFiles(tree: Tree, assignment: Assignment): string[] {
  const { submission, groups, starter, solution } = assignment;
  const provided = [submission, ...groups].flatMap(({ provide }) => provide?.tree ?? []);
  const theirs = filesOf(tree);
  const isCopy = (path: string, bytes: Buffer) =>
    [...provided, starter?.tree, solution?.tree].some((folder) => {
      const entry = folder?.get(path);
      return (
        entry?.kind === "file" &&
        (entry.bytes.equals(bytes) || squeezedText(entry.bytes) === squeezedText(bytes))
      );
    });
  const isProvided = (path: string) => provided.some((folder) => folder.has(path));
  const replaced = [...theirs]
    .filter(
      ([path, bytes]) =>
        isProvided(path) && languageOf(`file${endingOf(path)}`) && !isCopy(path, bytes),
    )
    .map(([path]) => path);
  if (replaced.length === 0) return [];

  const own = ownFiles(tree, assignment);
  const roots = expectedPaths(assignment).filter((path) => own.has(path) && !isProvided(path));
  const used = sourcesUsedBy(
    roots,
    new Map([...own, ...replaced.map((path) => [path, theirs.get(path) as Buffer] as const)]),
  );
  return replaced
    .filter((path) => used.has(path))
    .map(
      (path) =>
        `The course also has a file named ${path}, and it replaced yours, which your code uses. If you wrote yours yourself, give it another name`,
    );
}
