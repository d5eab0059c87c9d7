import { posix } from "node:path";
import type { Tree } from "@goldleaf/base";
import { languageOf, searchable } from "#languages";
import type { Assignment, MissingFile } from "#model";
import { checksOfRun, type GradedRun } from "./graded-run.ts";
import { hasNotStarted } from "./repairs/symptoms.ts";

/**
 * Lists the files of `submission.files` that were not submitted. A file that works from another folder,
 * or as a package, is not missing.
 */
export function missingFiles(
  { submission }: Assignment,
  tree: Tree,
  run: GradedRun,
): MissingFile[] {
  const checks = checksOfRun(run);
  const stderr = (checks.find(({ hidden }) => !hidden) ?? checks[0])?.trial?.outcome.stderr;
  const complaints = `${run.build?.log ?? ""} ${stderr ? searchable(stderr) : ""}`.toLowerCase();
  const hasStarted = !hasNotStarted(run);
  const isElsewhere = (name: string) =>
    [...tree.keys()].some(
      (path) =>
        posix.basename(path) === posix.basename(name) ||
        path.startsWith(name.replace(/\.\w+$/, "/")),
    );
  return submission.files
    .filter(
      (name) =>
        !tree.has(posix.normalize(name)) && !(hasStarted && languageOf(name) && isElsewhere(name)),
    )
    .map((name) => {
      const lower = name.toLowerCase();
      const lookAlike = [...tree.keys()].find((path) => path.toLowerCase() === lower);
      // make prints the name of the makefile that it read in brackets. That does not mean that the file
      // is missing.
      const isBlamed = complaints.includes(lower) && !complaints.includes(`[${lower}:`);
      return { name, lookAlike, isBlamed };
    });
}
