import { posix } from "node:path";
import type { Tree } from "@goldleaf/base";

const parents = (path: string): string[] =>
  path.includes("/") ? [posix.dirname(path), ...parents(posix.dirname(path))] : [];

/** Lays `over` on top of `under`. A file is replaced where `over` needs a folder, and the reverse. */
export function overlay(under: Tree, over: Tree): Tree {
  const folders = new Set([...over.keys()].flatMap(parents));
  const liesUnderFile = (path: string) =>
    parents(path).some((parent) => (over.get(parent)?.kind ?? "folder") !== "folder");
  const kept = [...under].filter(([path]) => !folders.has(path) && !liesUnderFile(path));
  return new Map([...kept, ...over]);
}

/**
 * Lays the instructor's files over a submission, so that no student's file is used in place of one of
 * them.
 */
export function withProvided(tree: Tree, provided: Tree, ignoresCase: boolean): Tree {
  // make reads the first of GNUmakefile, makefile and Makefile that it finds.
  const roleOf = (path: string) => path.replace(/(^|\/)(GNU)?makefile$/i, "$1Makefile");
  const roles = new Set([...provided.keys()].map(roleOf));
  const own = [...tree].filter(([path]) => provided.has(path) || !roles.has(roleOf(path)));
  const merged = overlay(new Map(own), provided);
  return ignoresCase ? withOneSpelling(merged, [...provided.keys()]) : merged;
}

/** For a disk that ignores letter case: names that differ only in case become one. */
function withOneSpelling(tree: Tree, preferred: string[]): Tree {
  const spellings = new Map<string, string>();
  const spell = (path: string): string => {
    const key = path.normalize().toLowerCase();
    const parent = path.includes("/") ? `${spell(posix.dirname(path))}/` : "";
    if (!spellings.has(key)) spellings.set(key, parent + posix.basename(path));
    return spellings.get(key) as string;
  };
  const [first, rest]: [Tree, Tree] = [new Map(), new Map()];
  for (const [path, entry] of tree) if (preferred.includes(path)) first.set(spell(path), entry);
  for (const [path, entry] of tree) if (!preferred.includes(path)) rest.set(spell(path), entry);
  return overlay(rest, first);
}

/** Shifts every file's date by `dayOffset` from the common date. */
export const dated = (tree: Tree, dayOffset: number): Tree =>
  new Map(
    [...tree].map(([path, entry]) => [
      path,
      entry.kind === "file" ? { ...entry, dayOffset } : entry,
    ]),
  );
