// Matches each row of marks.csv to its submission.

import { GraderError } from "@goldleaf/base";
import type { Marks, Result, Warning } from "#model";
import { hasEntries, hasJudged } from "./marks-cells.ts";
import type { MarksFile, MarksRow, OwnCells } from "./marks-file.ts";
import { copiedRows } from "./retyped-rows.ts";
import { keysOfResult, rowFinder } from "./whose-row.ts";

export interface AssignedMarks {
  marksOf: Map<Result, Marks>;
  /** A result that is new has no row until `bytes` is written. */
  rowOf: Map<Result, MarksRow>;
  warningsOf: Map<Result, Warning[]>;
  /** Rows with entries, which apply to no submission of this class. */
  unused: MarksRow[];
  bytes: Buffer;
}

export function assignMarks(file: MarksFile, results: Result[]): AssignedMarks {
  const copies = copiedRows(file.rows, results);
  const rows = file.rows.map((row) => (copies.has(row) ? { ...row, keys: [], handIn: "" } : row));
  const candidatesOf = rowFinder(rows, results, ({ marks }) => hasJudged(marks));
  const rowOf = new Map<Result, MarksRow>();
  const marksOf = new Map<Result, Marks>();
  const warningsOf = new Map<Result, Warning[]>();
  const changed = new Map<MarksRow, Partial<OwnCells>>();
  const added: OwnCells[] = [];
  for (const result of results) {
    const { own: candidates, related } = candidatesOf(result);
    const free = candidates.filter((row) => !changed.has(row));
    const filled = free.filter(({ marks }) => hasEntries(marks));
    refuseTwins(filled, result);
    const row = filled[0] ?? free[0];
    const others = related.filter((other) => other !== row && hasEntries(other.marks));
    const warnings: Warning[] = [
      ...others
        .filter(({ marks }) => hasJudged(marks))
        .map(({ number }): Warning => ({ kind: "other-partners", row: number })),
      ...(row?.warnings ?? []),
    ];
    // A student keeps their extension even if their partners change.
    const extensions = others.flatMap(({ marks }) => marks.extensionDays ?? []);
    const extensionDays = extensions.length > 0 ? Math.max(...extensions) : undefined;
    const marks: Marks = row?.marks ?? { points: new Map() };
    marksOf.set(result, { ...marks, extensionDays: marks.extensionDays ?? extensionDays });
    warningsOf.set(result, warnings);

    // A partner who has left keeps their key, so that the row can be found again.
    const own = ownCellsOf(result, [...new Set([...keysOfResult(result), ...(row?.keys ?? [])])]);
    if (row === undefined) {
      added.push(own);
      continue;
    }
    rowOf.set(result, row);
    const isStale = isForEarlierSubmission(row, result);
    if (isStale) warnings.push({ kind: "earlier-marks", row: row.number });
    // The `name` cell is never rewritten, since staff may have spelled it their own way. A new `submission`
    // is written only if it is ASCII, which every encoding can hold.
    const { submission, hand_in, student_key } = own;
    const isRenamed = row.keys.length > 0 && /^[ -~]*$/.test(submission);
    changed.set(row, {
      student_key,
      ...(isRenamed && { submission }),
      ...(!isStale && { hand_in }),
    });
  }
  const unused = rows.filter((row) => !changed.has(row) && hasEntries(row.marks));
  // A copy for somebody who has not submitted must not keep the key of the row that it was made from.
  for (const [at, row] of rows.entries())
    if (row !== file.rows[at] && !changed.has(row))
      changed.set(row, { student_key: "", hand_in: "" });
  return { marksOf, rowOf, warningsOf, unused, bytes: file.updated(changed, added) };
}

const isForEarlierSubmission = (row: MarksRow, { handIn }: Result): boolean =>
  hasJudged(row.marks) && row.handIn !== "" && row.handIn !== handInCell(handIn);

/** The letter keeps a spreadsheet from taking the digest for a number. */
export const handInCell = (handIn: string | undefined): string => (handIn ? `h${handIn}` : "");

const ownCellsOf = ({ submission, people = [], handIn }: Result, keys: string[]): OwnCells => ({
  submission,
  name: people.flatMap(({ name }) => name ?? []).join("; "),
  student_key: keys.join(" "),
  hand_in: handInCell(handIn),
});

function refuseTwins(filled: MarksRow[], { submission }: Result): void {
  const [first, second] = filled.filter((row) => row.submission === submission);
  if (first && second) {
    throw new GraderError(
      `marks.csv: rows ${first.number} and ${second.number} both have entries for ${submission}; keep one`,
    );
  }
}
