import { posix } from "node:path";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/files.ts";
import type { MissingFile } from "../model/report.ts";
import type { Graded } from "./grade-program.ts";

/** Those of `submission.files` that were not handed in. */
export function missingFiles(
  { submission }: Assignment,
  tree: Tree,
  graded: Graded,
): MissingFile[] {
  const firstRun = graded.checks.find(({ hidden }) => !hidden) ?? graded.checks[0];
  const complaints = `${graded.build?.log ?? ""} ${firstRun?.evidence?.stderr ?? ""}`.toLowerCase();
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
