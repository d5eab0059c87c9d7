// Matches each entry of marking.json to its submission, and works out the marks that it gives.

import type { GroupScore, Result, SchemeGroup } from "#model";
import { hasMarks, type Marking, type StudentMarking } from "./marking-file.ts";
import type { MarksRow } from "./marks-file.ts";
import { keysOfResult, rowFinder } from "./whose-row.ts";

export interface AssignedMarking {
  entryOf: Map<Result, StudentMarking>;
  /** These share a student with an entry that has marks, and that is not applied to them. */
  withOtherEntries: Set<Result>;
  /** Entries with marks, which apply to no submission of this class. */
  unused: StudentMarking[];
}

export function assignMarking({ students }: Marking, results: Result[]): AssignedMarking {
  const candidatesOf = rowFinder(students, results, hasMarks);
  const names = new Set(results.map(({ submission }) => submission));
  const entryOf = new Map<Result, StudentMarking>();
  const withOtherEntries = new Set<Result>();
  const taken = new Set<StudentMarking>();
  for (const result of results) {
    const { own, related } = candidatesOf(result);
    // Of one student's two submissions, each keeps the entry that has its name.
    const isAnothers = ({ submission }: StudentMarking) =>
      submission !== result.submission &&
      names.has(submission) &&
      results.some(
        (other) =>
          other.submission === submission &&
          candidatesOf(other).own.some((candidate) => candidate.submission === submission),
      );
    const free = own.filter((candidate) => !taken.has(candidate) && !isAnothers(candidate));
    const entry = free.find(hasMarks) ?? free[0];
    if (entry) {
      taken.add(entry);
      entryOf.set(result, entry);
    }
    if (related.some((other) => other !== entry && hasMarks(other))) withOtherEntries.add(result);
  }
  const unused = students.filter((entry) => !taken.has(entry) && hasMarks(entry));
  return { entryOf, withOtherEntries, unused };
}

export const startOf = ({ starts }: Marking, { name, bonus }: SchemeGroup): "full" | "zero" =>
  starts.find(({ group }) => group === name)?.from ?? (bonus ? "zero" : "full");

export const startsFull = (entry: StudentMarking | undefined, group: string): boolean =>
  entry?.full.some((full) => full.group === group) === true;

/** The student's entry, or a new one. One with no marks yet stands for the present submission. */
export const entryFor = (result: Result, old: StudentMarking | undefined): StudentMarking => ({
  ...{ full: [], items: [], comments: [], cells: [] },
  ...old,
  submission: result.submission,
  keys: [...new Set([...keysOfResult(result), ...(old?.keys ?? [])])],
  handIn: old && hasMarks(old) ? old.handIn : result.handIn,
});

/** Undefined if the student has neither an item nor full marks in this group. */
export function rubricOf(
  entry: StudentMarking | undefined,
  group: SchemeGroup,
  marking: Marking,
): GroupScore["rubric"] {
  const items = marking.rubric
    .filter((item) => item.group === group.name && entry?.items.some(({ id }) => id === item.id))
    .map(({ text, points }) => ({ text, points }));
  const isFull = startsFull(entry, group.name);
  if (items.length === 0 && !isFull) return undefined;
  return { from: isFull || startOf(marking, group) === "full" ? group.points : 0, items };
}

export const isOnEarlierSubmission = (entry: StudentMarking | undefined, result: Result): boolean =>
  entry !== undefined && hasMarks(entry) && entry.handIn !== result.handIn;

/** A spreadsheet that was open while the page wrote a cell puts the old value back when it saves. */
export const revertedCells = (entry: StudentMarking | undefined, row: MarksRow | undefined) =>
  (entry?.cells ?? []).filter(({ column, value, earlier }) => {
    const present = row?.cell(column) ?? "";
    return !isSameCell(present, value) && earlier.some((cell) => isSameCell(present, cell));
  });

/** A spreadsheet may write a number, or a line break, in its own way. */
export function isSameCell(a: string, b: string): boolean {
  const plain = (text: string) =>
    /^[-+]?\d*[.,]?\d+$/.test(text)
      ? Number(text.replace(",", "."))
      : text.replaceAll("\r\n", "\n");
  return plain(a) === plain(b);
}
