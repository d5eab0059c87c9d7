import { posix } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/files.ts";
import { isCompiled, isPrecompiledHeader } from "./binaries.ts";

/**
 * What a student built at home must never be graded in place of their source. A compiled program
 * that the assignment starts is removed. Other built files are dated before the sources, so that a
 * build tool makes them again if it can.
 */
export function withoutLeftovers(submitted: Tree, assignment: Assignment): Tree {
  const started = startedPrograms(assignment);
  const tree = new Map(submitted);
  for (const [path, entry] of submitted) {
    if (entry.kind !== "file") continue;
    const isBinary = isCompiled(entry.bytes);
    if (isPrecompiledHeader(entry.bytes) || (isBinary && started.has(path))) tree.delete(path);
    else if (isBinary || started.has(path)) tree.set(path, { ...entry, dayOffset: -1 });
  }
  return tree;
}

/** The files that the assignment starts, and that are built rather than handed in. */
function startedPrograms({ submission, groups }: Assignment): Set<string> {
  const { build, program, files } = submission;
  const lines = groups.flatMap(({ source }) => Object.values(source.needs.shellLines ?? {}));
  const inLines = [...lines.join("\n").matchAll(/(?<![\w./])\.\/([\w./+-]+)/g)]
    .map(([, path = ""]) => posix.normalize(path))
    .filter((path) => path !== program && !files.includes(path));
  return new Set([...inLines, ...(build !== undefined && program !== undefined ? [program] : [])]);
}
