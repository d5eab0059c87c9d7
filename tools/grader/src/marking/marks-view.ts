// One student's marks and results.

import { printableLine } from "@goldleaf/base";
import { marksColumns } from "#model";
import { adjustmentInBrief, attentionOf, describeFlag, formatScore, renderFindings } from "#report";
import { isSameCell, revertedCells, type Signature, type StoredResult, startsFull } from "#results";
import type { StudentVeil } from "./anonymous/veil.ts";
import { flagsOf } from "./marking-state.ts";
import type { Snapshot } from "./snapshot.ts";
import type { MarksView } from "./views.ts";

const signatureOf = ({ by, at }: Signature = {}): Signature | undefined =>
  at ? { by, at } : undefined;

export function marksView(
  id: string,
  result: StoredResult,
  now: Snapshot,
  veil: StudentVeil,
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
      isFull: startsFull(entry, name),
      signed: signatureOf(entry?.full.find(({ group }) => group === name)),
    })),
    items: [...new Set(entry?.items.map((item) => item.id))],
    bugOfItems: Object.fromEntries((entry?.items ?? []).map(({ id, bug }) => [id, bug])),
    signedItems: Object.fromEntries(
      (entry?.items ?? []).map((item) => [item.id, signatureOf(item)]),
    ),
    cells: Object.fromEntries(
      columns.map((column) => [column, veil.text(row?.cell(column) ?? "")]),
    ),
    signedCells: Object.fromEntries(
      (entry?.cells ?? [])
        .filter(({ column, value }) => value !== "" && isSameCell(value, row?.cell(column) ?? ""))
        .map((cell) => [cell.column, signatureOf(cell)]),
    ),
    adjustments: (final.adjustments ?? []).map(adjustmentInBrief),
    comments: (entry?.comments ?? []).map(({ id, text, place, bug, ...signature }, at) => ({
      id,
      bug,
      signed: signatureOf(signature),
      ...veil.value({ text, written: place, place: final.comments?.[at]?.place }),
    })),
    flags: flagsOf(result, final, now).map(veil.text),
    reverted: revertedCells(entry, row).map(({ column, value }) => ({
      column,
      value: veil.text(value),
    })),
    attention: attentionOf(veil.result({ ...final, warnings: unflagged }, "")).map(printableLine),
    findings: renderFindings(
      veil.result(
        {
          ...result,
          groups: result.groups.filter(({ name }) => !isByHand(name)),
          checks: result.checks.filter(({ group }) => !isByHand(group)),
        },
        "",
      ),
    ),
  };
}
