// One student's marks and results.

import { printableLine } from "@goldleaf/base";
import { marksColumns, type Result } from "#model";
import { adjustmentInBrief, attentionOf, formatScore, renderFindings } from "#report";
import {
  hasMarks,
  isForEarlierHandIn,
  isOnEarlierHandIn,
  revertedCells,
  type StoredResult,
} from "#results";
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
    flags: flagsOf(result, now),
    reverted: revertedCells(entry, row),
    // The flags say these in the page's own terms.
    attention: attentionOf(final)
      .filter((text) => !/`grade mark`|made for an earlier hand-in/.test(text))
      .map(printableLine),
    findings: renderFindings({
      ...result,
      groups: result.groups.filter(({ name }) => !isByHand(name)),
      checks: result.checks.filter(({ group }) => !isByHand(group)),
    }),
  };
}

function flagsOf(result: StoredResult, { entries, rows }: Snapshot): string[] {
  const [entry, row] = [entries.entryOf.get(result), rows.rowOf.get(result)];
  const isEarlier = isOnEarlierHandIn(entry, result) || (row && isForEarlierHandIn(row, result));
  return [
    isEarlier && "These marks were made for an earlier hand-in, and still apply.",
    entry &&
      hasMarks(entry) &&
      !entry.isSeen &&
      "All that this student has came through a common bug.",
    ...revertedCells(entry, row).map(
      ({ column, value }) =>
        `This page had ${value === "" ? "emptied" : `put "${value}" into`} ${column}, and marks.csv has the old value again. An older copy may have been saved over it.`,
    ),
  ].filter((text) => typeof text === "string");
}

/** Where no group must be marked by hand, a student is marked once somebody has seen to them. */
export function stateOf(result: StoredResult, final: Result, now: Snapshot): MarkingState {
  if (final.excused) return "excused";
  const isOverridden = final.adjustments?.some(({ kind }) => kind === "override");
  const isMissing = now.manual.some(({ bonus }) => !bonus)
    ? final.checks.some(({ status }) => status === "unmarked")
    : !now.entries.entryOf.get(result)?.isSeen;
  if (isMissing && !isOverridden) return "unmarked";
  return flagsOf(result, now).length > 0 ? "check" : "marked";
}
