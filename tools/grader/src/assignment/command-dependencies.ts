// What the instructor's own commands depend on.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { listFiles, outRecordName } from "@goldleaf/base";
import { split } from "shlex";
import { isCacheFolder } from "#languages";
import type { Assignment } from "#model";

/** `reference`, `explain`, and the groups' commands such as `generate`. */
export function instructorCommands(assignment: Assignment): string[] {
  const { reference, smaller, explain, validator, groups } = assignment;
  const ofGroups = groups.flatMap(({ source }) => Object.values(source.needs.commands ?? {}));
  return [reference, smaller, explain, validator, ...ofGroups].filter(
    (command) => command !== undefined,
  );
}

export const instructorWords = (assignment: Assignment): string[] =>
  instructorCommands(assignment).flatMap((command) => split(command));

/** Whether a command is one of those `installed` with Goldleaf, and is given no file to read. */
export const isSelfContained = (command: string, installed: Map<string, unknown>): boolean =>
  installed.has(split(command)[0] ?? "") && !/\{assignment\}|\s\//.test(command);

/** Whether any of the instructor's commands is told where the assignment's folder is. */
export const readsOwnFolder = (assignment: Assignment): boolean =>
  instructorWords(assignment).some((word) => word.includes("{assignment}"));

/** Every file in the assignment's folder, except reports, caches and the paths in `skipped`. */
export function assignmentFiles({ dir }: Assignment, skipped: string[]): string[] {
  const skip = (path: string) =>
    skipped.includes(path) ||
    isCacheFolder(basename(path)) ||
    existsSync(join(path, outRecordName));
  return listFiles(dir, skip).map((path) => join(dir, path));
}
