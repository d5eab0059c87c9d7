// What the instructor's own commands depend on.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { split } from "shlex";
import { listFiles } from "../base/tree.ts";
import type { Assignment } from "./model.ts";

/** Marks a folder that `grade class` wrote. */
export const outRecordName = ".written.json";

/** The words of `reference`, `explain` and every `generate`. */
export function instructorWords({ reference, explain, groups }: Assignment): string[] {
  const commands = [reference, explain, ...groups.map(({ generate }) => generate)];
  return commands.flatMap((command) => (command ? split(command) : []));
}

/**
 * The assignment's files that those commands could read: none unless they name its folder. Cases,
 * reports, unnamed examples and the paths in `skipped` are not among them.
 */
export function sourceFiles(assignment: Assignment, skipped: string[]): string[] {
  const { dir, groups } = assignment;
  const words = instructorWords(assignment);
  if (!words.some((word) => word.includes("{assignment}"))) return [];

  const others = [
    join(dir, "assignment.yaml"),
    ...skipped,
    ...groups.map(({ casesDir }) => casesDir),
  ];
  if (!words.some((word) => word.includes("/examples"))) others.push(join(dir, "examples"));
  const skip = (path: string) =>
    others.includes(path) ||
    basename(path) === "__pycache__" ||
    existsSync(join(path, outRecordName));
  return listFiles(dir, skip).map((path) => join(dir, path));
}
