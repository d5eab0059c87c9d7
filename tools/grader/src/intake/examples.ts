// Reads an assignment's examples/ folder: the solution in correct/, and wrong versions as folders or as
// patches to it.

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

/**
 * The sample patch that `grade new` writes starts with this line. It applies only to the sample's
 * solution.
 */
const sampleMark = "This is a bug of the sample.";

/** The starter files count as a wrong example: they must build, and must not earn full marks. */
export function readExamples({ dir, starter }: Pick<Assignment, "dir" | "starter">) {
  const examples = readVersions(join(dir, "examples"));
  return starter ? examples.set("the starter files", starter.tree) : examples;
}

/** Reads a folder's correct/, followed by its wrong versions, keyed by name. */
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

/** Applies a patch as `patch -p1` would. */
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
      // A path with extra leading folders, as `git diff` writes it, is accepted too.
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
