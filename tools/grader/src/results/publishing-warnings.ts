// What staff must hear about marks that were not applied, and feedback that cannot be sent.

import { type FeedbackZip, type Gradebook, systemOf } from "#lms";
import { submissionNames } from "#report";
import type { Entered, FinalResult } from "./final-grades.ts";
import { manualGroups } from "./marks-cells.ts";
import type { MarksFile } from "./marks-file.ts";
import type { StoredClass } from "./stored-class.ts";

export function publishingWarnings(
  { scheme }: StoredClass,
  { file, rows, marking, entries }: Entered & { file: MarksFile },
  results: FinalResult[],
  book: Gradebook | undefined,
  zip: FeedbackZip | undefined,
): string[] {
  const listed = (start: string, some: { submission: string }[], end = "") =>
    some.length > 0 && `${start}: ${submissionNames(some)}${end}`;
  const untimed = results.filter(({ isUntimed }) => isUntimed);
  const where = book ? undefined : systemOf(untimed[0] ?? {})?.whereTimesAre;
  const groups = manualGroups(scheme.groups).map(({ name }) => name);
  const marked = [
    ...marking.rubric.map(({ group }) => group),
    ...marking.students.flatMap(({ full }) => full.map(({ group }) => group)),
  ];
  const gone = [...new Set(marked.filter((group) => !groups.includes(group)))];
  const unread = [...entries.entryOf].filter(
    ([, { isSeen, items }]) => !isSeen && items.length > 0,
  );
  return [
    ...file.warnings,
    file.lostColumns.length > 0 &&
      `marks.csv had lost these columns, which are back but empty: ${file.lostColumns.join(", ")}`,
    listed("marks.csv keeps entries that fit no submission of this run", rows.unused),
    listed("marking.json keeps marks that fit no submission of this run", entries.unused),
    gone.length > 0 &&
      `marking.json keeps marks for ${gone.join(", ")}, which is no manual group now; if you renamed the group, rename it in that file too`,
    listed(
      "these have a mark through a common bug, but nobody has marked their code",
      unread.map(([result]) => result),
    ),
    listed("no time is known, so no lateness is charged, for", untimed, where ? `. ${where}` : "."),
    listed("no feedback file can be uploaded for", zip?.lacking ?? []),
  ].filter((text) => text !== false);
}
