// One student's marks and results.

import { printableLine } from "@goldleaf/base";
import { marksColumns, type Result } from "#model";
import { adjustmentInBrief, attentionOf, describeFlag, formatScore, renderFindings } from "#report";
import { hasMarks, revertedCells, type StoredResult } from "#results";
import type { Snapshot } from "./marked-class.ts";
import type { MarkingState, MarksView } from "./views.ts";

export function marksView(
  id: string,
  result: StoredResult,
  now: Snapshot,
): Omit<MarksView, "tick"> {
  const final = now.finalOf(result);
  const [entry, row] = [now.entries.entryOf.get(result), now.rows.rowOf.get(result)];
  const columns = [...now.manual.map(({ name }) => name), ...marksColumns.entries];
  const isByHand = (group: string) => now.manual.some(({ name }) => name === group);
  const unflagged = final.warnings?.filter((warning) => describeFlag(warning) === undefined);
  return {
    id,
    grading: now.grading,
    handIn: result.handIn,
    score: final.score,
    maxScore: final.maxScore,
    automatic: formatScore(final.automatic ?? final),
    groups: now.manual.map(({ name }) => ({
      name,
      score: final.groups.find((group) => group.name === name)?.score ?? null,
      isFull: entry?.full.includes(name) === true,
    })),
    items: [...new Set(entry?.items.map((item) => item.id))],
    cells: Object.fromEntries(columns.map((column) => [column, row?.cell(column) ?? ""])),
    adjustments: (final.adjustments ?? []).map(adjustmentInBrief),
    comments: (entry?.comments ?? []).map(({ id, text, place }, at) => ({
      id,
      text,
      written: place,
      place: final.comments?.[at]?.place,
    })),
    flags: flagsOf(result, final, now),
    reverted: revertedCells(entry, row),
    attention: attentionOf({ ...final, warnings: unflagged }).map(printableLine),
    findings: renderFindings({
      ...result,
      groups: result.groups.filter(({ name }) => !isByHand(name)),
      checks: result.checks.filter(({ group }) => !isByHand(group)),
    }),
  };
}

function flagsOf(result: StoredResult, { warnings = [] }: Result, { entries }: Snapshot): string[] {
  const entry = entries.entryOf.get(result);
  // Both marks.csv and marking.json may hold earlier marks, and one flag stands for both.
  const flags = new Set(warnings.flatMap((warning) => describeFlag(warning) ?? []));
  if (entry && hasMarks(entry) && !entry.isSeen)
    flags.add("All that this student has came through a common bug.");
  return [...flags];
}

/** Where no group must be marked by hand, a student is marked once somebody has seen to them. */
export function stateOf(result: StoredResult, final: Result, now: Snapshot): MarkingState {
  if (final.excused) return "excused";
  const isOverridden = final.adjustments?.some(({ kind }) => kind === "override");
  const isMissing = now.manual.some(({ bonus }) => !bonus)
    ? final.checks.some(({ status }) => status === "unmarked")
    : !now.entries.entryOf.get(result)?.isSeen;
  if (isMissing && !isOverridden) return "unmarked";
  return flagsOf(result, final, now).length > 0 ? "check" : "marked";
}
