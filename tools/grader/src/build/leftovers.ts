import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import { split } from "shlex";
import type { Assignment } from "#model";
import { shellLinesOf } from "#model";
import { isCompiled, isPrecompiledHeader, isZip } from "./binaries.ts";

/**
 * Makes sure that what a student built at home is never graded in place of their source. A compiled
 * program that the assignment starts is removed. Other possible build output is dated before the
 * sources, so that a build tool rebuilds it.
 */
export function withoutLeftovers(submitted: Tree, assignment: Assignment): Tree {
  const started = startedPrograms(assignment);
  const inRun = split(assignment.submission.run ?? "").map((word) => posix.normalize(word));
  const tree = new Map(submitted);
  for (const [path, entry] of submitted) {
    if (entry.kind !== "file") continue;
    const isBinary = isCompiled(entry.bytes);
    const mayBeBuilt = isBinary || isZip(entry.bytes) || started.has(path) || inRun.includes(path);
    if (isPrecompiledHeader(entry.bytes) || (isBinary && started.has(path))) tree.delete(path);
    else if (mayBeBuilt) tree.set(path, { ...entry, dayOffset: -1 });
  }
  return tree;
}

/** The files that the assignment starts, and that are built rather than submitted. */
function startedPrograms({ submission, groups }: Assignment): Set<string> {
  const { build, program, files, provide } = submission;
  const lines = groups.flatMap(shellLinesOf);
  const scripts = [provide, ...groups.map((group) => group.provide)]
    .flatMap((folder) => (folder ? [...filesOf(folder.tree)] : []))
    .filter(([path]) => /(\.sh|\.py|makefile)$/i.test(path))
    .map(([, bytes]) => bytes.toString());
  const named = [...[...lines, ...scripts].join("\n").matchAll(/(?<![\w./])\.\/([\w./+-]+)/g)]
    .map(([, path = ""]) => posix.normalize(path))
    .filter((path) => path !== program && !files.includes(path));
  return new Set([...named, ...(build !== undefined && program !== undefined ? [program] : [])]);
}
