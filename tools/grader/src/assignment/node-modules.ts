// An assignment may have its own Jest, installed with npm in the folder of assignment.yaml.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readEntry, realPath, type Tree } from "@goldleaf/base";
import type { Assignment } from "#model";

/** That node_modules, which every submission then gets in place of its own. Undefined if it holds no Jest. */
export function nodeModulesOf({ dir }: Assignment): string | undefined {
  const folder = join(dir, "node_modules");
  return existsSync(join(folder, "jest", "package.json")) ? realPath(folder) : undefined;
}

/** The files with which npm can install the same packages on another machine. */
export const npmFilesOf = (assignment: Assignment): Tree =>
  new Map(
    (nodeModulesOf(assignment) ? ["package.json", "package-lock.json"] : [])
      .filter((name) => existsSync(join(assignment.dir, name)))
      .map((name) => [name, readEntry(join(assignment.dir, name))]),
  );
