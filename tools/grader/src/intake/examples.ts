// An assignment's examples/: the solution in correct/, and wrong ones as patches to it or folders.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import {
  compareNames,
  decodeFile,
  filesOf,
  GraderError,
  isLitter,
  readTree,
  shown,
  type Tree,
} from "@goldleaf/base";
import { applyPatch, parsePatch } from "diff";
import type { Assignment } from "#model";

export const correctName = "correct";

/** The patch of `grade new` starts with this. It fits only the sample's solution. */
const sampleMark = "This is a bug of the sample.";

/** The starter files count as a wrong example: they must build, and must not earn full marks. */
export function readExamples({ dir, starter }: Pick<Assignment, "dir" | "starter">) {
  const examples = readVersions(join(dir, "examples"));
  return starter ? examples.set("the starter files", starter.tree) : examples;
}

/** A folder's correct/, and then its wrong versions, by name. */
export function readVersions(dir: string): Map<string, Tree> {
  if (!existsSync(join(dir, correctName))) {
    const layout = "put the correct code there, and a NAME.patch beside it for each known bug";
    throw new GraderError(`there is no ${shown(join(dir, correctName))}; ${layout}`);
  }
  const correct = readTree(join(dir, correctName));
  const examples = new Map([[correctName, correct]]);
  for (const entry of readdirSync(dir).sort(compareNames)) {
    const path = join(dir, entry);
    const isPatch = /\.(patch|diff)$/.test(entry);
    if (entry === correctName || isLitter(entry) || !(isPatch || statSync(path).isDirectory()))
      continue;
    const name = isPatch ? parse(entry).name : entry;
    if (examples.has(name)) throw new GraderError(`${shown(path)}: another example has this name`);
    try {
      examples.set(name, isPatch ? patched(correct, path) : readTree(path));
    } catch (error) {
      if (!isPatch || !readFileSync(path, "utf8").startsWith(sampleMark)) throw error;
    }
  }
  return examples;
}

/** As `patch -p1` would apply it. */
function patched(correct: Tree, file: string): Tree {
  const tree = new Map(correct);
  const files = filesOf(correct);
  try {
    const patches = parsePatch(decodeFile(readFileSync(file))).filter(
      ({ hunks }) => hunks.length > 0,
    );
    if (patches.length === 0) throw new Error("it changes nothing; make it with `diff -ru`");
    for (const patch of patches) {
      const names = [patch.oldFileName, patch.newFileName].filter((name) => name !== "/dev/null");
      const given = names[0] ?? "";
      // Also takes a path that starts further up, as from `git diff`.
      const tails = given.split("/").map((_, index, parts) => parts.slice(index).join("/"));
      const path =
        tails.find((tail) => files.has(tail)) ?? given.replace(/^(.*\/)?correct\/|^[^/]*\//, "");
      const text = applyPatch(files.get(path)?.toString() ?? "", patch);
      if (text === false || path.split("/").includes(".."))
        throw new Error(`it does not apply to ${correctName}/${path}`);
      if (patch.newFileName === "/dev/null") tree.delete(path);
      else tree.set(path, { ...tree.get(path), kind: "file", bytes: Buffer.from(text) });
    }
  } catch (error) {
    throw new GraderError(`${shown(file)}: ${(error as Error).message}`);
  }
  return tree;
}
