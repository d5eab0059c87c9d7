import { posix } from "node:path";
import { split } from "shlex";
import type { Assignment } from "../assignment/model.ts";
import type { Tree } from "../base/tree.ts";
import { isCompiled } from "./binaries.ts";
import { throughWrappers } from "./compilers.ts";
import type { Outcome } from "./protocol.ts";

/** The file that `run` starts, if that is one of the submission's: `game` for `./game`. */
export function programFile({ submission }: Assignment): string | undefined {
  const [word = ""] = split(submission.run);
  return word.includes("/") && !word.startsWith("/") ? posix.normalize(word) : undefined;
}

/** What the build starts from: the student's files, with the instructor's over them. */
export function sourceTree(assignment: Assignment, submitted: Tree): Tree {
  const tree = throughWrappers(submitted);
  for (const [path, entry] of tree) {
    if (!assignment.submission.build || entry.kind !== "file" || !isCompiled(entry.bytes)) continue;
    // A binary that was handed in must never be graded in place of the source.
    if (path === programFile(assignment)) tree.delete(path);
    else tree.set(path, { ...entry, stale: true });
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
