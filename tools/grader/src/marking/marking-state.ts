// Whether a student is marked, and why their marks should be looked at again.

import type { Result } from "#model";
import { describeFlag } from "#report";
import { hasMarks, type StoredResult } from "#results";
import type { Snapshot } from "./snapshot.ts";
import type { MarkingState } from "./views.ts";

export function flagsOf(
  result: StoredResult,
  { warnings = [] }: Result,
  { entries }: Snapshot,
): string[] {
  const entry = entries.entryOf.get(result);
  // Both marks.csv and marking.json may hold earlier marks, and one flag stands for both.
  const flags = new Set(warnings.flatMap((warning) => describeFlag(warning) ?? []));
  if (entry && hasMarks(entry) && !entry.isSeen)
    flags.add("All that this student has came through a common bug.");
  return [...flags];
}

/** If no group needs a mark by hand, a student counts as marked once a marker has made any edit for them. */
export function stateOf(result: StoredResult, final: Result, now: Snapshot): MarkingState {
  if (final.excused) return "excused";
  const isOverridden = final.adjustments?.some(({ kind }) => kind === "override");
  const isMissing = now.manual.some(({ bonus }) => !bonus)
    ? final.checks.some(({ status }) => status === "unmarked")
    : !now.entries.entryOf.get(result)?.isSeen;
  if (isMissing && !isOverridden) return "unmarked";
  return flagsOf(result, final, now).length > 0 ? "check" : "marked";
}
