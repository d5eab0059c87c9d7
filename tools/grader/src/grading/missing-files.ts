import { posix } from "node:path";
import type { Tree } from "@goldleaf/base";
import { searchable } from "#languages";
import type { Assignment, MissingFile } from "#model";
import { checksOfRun, type GradedRun } from "./graded-run.ts";

/** Those of `submission.files` that were not handed in. */
export function missingFiles(
  { submission }: Assignment,
  tree: Tree,
  run: GradedRun,
): MissingFile[] {
  const checks = checksOfRun(run);
  const stderr = (checks.find(({ hidden }) => !hidden) ?? checks[0])?.trial?.outcome.stderr;
  const complaints = `${run.build?.log ?? ""} ${stderr ? searchable(stderr) : ""}`.toLowerCase();
  return submission.files
    .filter((name) => !tree.has(posix.normalize(name)))
    .map((name) => {
      const lower = name.toLowerCase();
      const lookAlike = [...tree.keys()].find((path) => path.toLowerCase() === lower);
      // make names the makefile that it did read in brackets, which is no complaint.
      const isBlamed = complaints.includes(lower) && !complaints.includes(`[${lower}:`);
      return { name, lookAlike, isBlamed };
    });
}
