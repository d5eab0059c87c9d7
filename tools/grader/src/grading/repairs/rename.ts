import { posix } from "node:path";
import { cut, type Files, type Tree, type TreeEntry } from "@goldleaf/base";
import { overlay } from "#build";
import { ownFiles, requiredFiles } from "#intake";
import { languageOf, namesFile } from "#languages";
import type { Assignment } from "#model";
import type { Repaired } from "./clean-sources.ts";

/** Gives each file of `names` its wanted path. `names` goes from the student's path to that one. */
export function renameFiles(
  tree: Tree,
  names: Map<string, string>,
  assignment: Assignment,
): Repaired {
  const own = ownFiles(tree, assignment);
  const inPlace = requiredFiles(assignment).filter((path) => tree.has(path));
  const along = new Map(
    [...names]
      .flatMap(([from, to]) => neighbours(from, to, own, inPlace))
      .filter(([from, to]) => !names.has(from) && !tree.has(to)),
  );

  const kept = new Map(tree);
  const moved: Tree = new Map();
  for (const [from, to] of [...along, ...names]) {
    moved.set(to, tree.get(from) as TreeEntry);
    if (along.has(from) || !isUsedByName(from, to, own)) kept.delete(from);
  }
  const texts = [...names].map(([from, to]) => `Graded ${from} as ${to}; give it that name`);
  if (along.size > 0) texts.push(`Moved along with it: ${cut([...along.keys()].join(", "), 200)}`);
  return { tree: overlay(kept, moved), notes: texts.map((text) => ({ text })) };
}

/** A file that changes folder takes that folder's files along, unless a required one belongs there. */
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
