// The two ways to grade a wanted file that a student keeps under another name, or in another folder.

import { posix } from "node:path";
import { cut, type Files, filesOf, type Tree, type TreeEntry } from "@goldleaf/base";
import { overlay } from "#build";
import { ownFiles, requiredFiles } from "#intake";
import { languageOf, namesFile } from "#languages";
import { type Assignment, shellLinesOf } from "#model";
import type { Form } from "./form.ts";

/** Moves files to their required paths. `names` maps the student's path to the required one. */
export function moveFiles(
  { tree, notes }: Form,
  names: Map<string, string>,
  assignment: Assignment,
): Form {
  const own = ownFiles(tree, assignment);
  const inPlace = requiredFiles(assignment).filter((path) => tree.has(path));
  const along = new Map(
    [...names]
      .flatMap(([from, to]) => neighbours(from, to, own, inPlace))
      .filter(([from, to]) => !names.has(from) && !inPlace.includes(to)),
  );

  const kept = new Map(tree);
  const moved: Tree = new Map();
  for (const [from, to] of [...along, ...names]) {
    moved.set(to, tree.get(from) as TreeEntry);
    if (along.has(from) || !isUsedByName(from, to, own)) kept.delete(from);
  }
  const texts = [...names].map(([from, to]) => `Graded ${from} as ${to}; give it that name`);
  if (along.size > 0) texts.push(`Moved along with it: ${cut([...along.keys()].join(", "), 200)}`);
  return {
    tree: overlay(kept, moved),
    notes: [...notes, ...texts.map((text) => ({ text }))],
    renamed: names,
  };
}

/**
 * Leaves every file where it is. A link is added at the required path if a group's shell line names that
 * path, or if the language's imports follow links.
 */
export function useInPlace(form: Form, names: Map<string, string>, assignment: Assignment): Form {
  const lines = assignment.groups.flatMap(shellLinesOf).join("\n");
  const links: Tree = new Map(
    [...names]
      .filter(([, wanted]) => languageOf(wanted)?.importsFollowLinks || namesFile(lines, wanted))
      .map(([path, wanted]) => [
        wanted,
        { kind: "link", target: posix.relative(posix.dirname(wanted), path) },
      ]),
  );
  const notes = [...names].map(([path, wanted]) => ({ text: `Graded ${path} as ${wanted}` }));
  return {
    tree: overlay(form.tree, links),
    notes: [...form.notes, ...notes],
    places: new Map([...names].map(([path, wanted]) => [wanted, path])),
    renamed: names,
  };
}

/**
 * Whether leaving these files in their folders could cause the wrong one of two files with the same
 * name to be used.
 */
export function isRiskyInPlace(
  tree: Tree,
  names: Map<string, string>,
  assignment: Assignment,
): boolean {
  const files = filesOf(tree);
  const provided = [assignment.submission, ...assignment.groups].flatMap(({ provide }) => [
    ...filesOf(provide?.tree ?? new Map()),
  ]);
  return [...names].some(([from, to]) => {
    // Python looks for a module beside the required path, whereas a compiler is told exactly which file
    // to use.
    const { interpreter, importsFollowLinks } = languageOf(to) ?? {};
    const own =
      interpreter && !importsFollowLinks ? [...files].filter(([path]) => languageOf(path)) : [];
    return [...provided, ...own].some(([path, bytes]) => {
      const beside = posix.join(posix.dirname(from), posix.relative(posix.dirname(to), path));
      return beside !== path && files.get(beside)?.equals(bytes) === false;
    });
  });
}

/**
 * When a file moves to another folder, the files beside it move too, unless a required file belongs in
 * the old folder.
 */
function neighbours(from: string, to: string, own: Files, inPlace: string[]): [string, string][] {
  const [source, target] = [from, to].map((path) => path.replace(/[^/]*$/, "")) as [string, string];
  if (source === target || inPlace.some((path) => path.startsWith(source))) return [];
  const isThereAlready = (path: string) => target.startsWith(source) && path.startsWith(target);
  return [...own.keys()]
    .filter((path) => path.startsWith(source) && !isThereAlready(path))
    .map((path) => [path, target + path.slice(source.length)]);
}

/** A file that the student's other sources include or import must keep its old name as well. */
function isUsedByName(path: string, newPath: string, own: Files): boolean {
  if (posix.basename(path) === posix.basename(newPath)) return false;
  return [...own].some(
    ([other, bytes]) => other !== path && languageOf(other) && namesFile(bytes.toString(), path),
  );
}
