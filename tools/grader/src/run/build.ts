import { posix } from "node:path";
import type { Assignment } from "../assignment/model.ts";
import { programFile } from "../assignment/program-file.ts";
import type { Tree } from "../base/tree.ts";
import { isCompiled } from "./binaries.ts";
import { throughWrappers } from "./compilers.ts";
import type { Outcome } from "./protocol.ts";

/** What the build starts from: the student's files, with the instructor's over them. */
export function sourceTree(assignment: Assignment, submitted: Tree): Tree {
  const tree = throughWrappers(submitted);
  const program = programFile(assignment);
  for (const [path, entry] of assignment.submission.build ? tree : []) {
    if (entry.kind !== "file") continue;
    // A program that was handed in must never be graded in place of its source.
    const isBinary = isCompiled(entry.bytes);
    if (path === program && isBinary) tree.delete(path);
    else if (path === program || isBinary) tree.set(path, { ...entry, stale: true });
  }
  return overlay(tree, assignment.provided);
}

export function builtTree(source: Tree, { files, removed }: Outcome): Tree {
  const tree = new Map(source);
  for (const path of removed) tree.delete(path);
  return overlay(tree, files);
}

/** Also drops from `under` a file where `over` needs a folder, and the reverse. */
function overlay(under: Tree, over: Tree): Tree {
  const parents = (path: string): string[] =>
    path.includes("/") ? [posix.dirname(path), ...parents(posix.dirname(path))] : [];
  const folders = new Set([...over.keys()].flatMap(parents));
  const isBuried = (path: string) =>
    parents(path).some((parent) => (over.get(parent)?.kind ?? "folder") !== "folder");
  const kept = [...under].filter(([path]) => !folders.has(path) && !isBuried(path));
  return new Map([...kept, ...over]);
}
