import type { Cell } from "@goldleaf/base";
import { commentFor } from "../gradebook-comment.ts";
import { type Gradebook, type GradebookFormat, has } from "../gradebook-format.ts";
import { uploadText } from "../upload.ts";

/**
 * Matches a column that takes points. Totals say "up to", and other columns show percentages or
 * letters.
 */
const points = / *\[Total Pts: ([\d.,]+)(?: Score)?\] *\|\d+$/i;

/** The notes and the feedback follow their grade, if the download was asked to have them. */
function commentColumns({ table, column }: Gradebook) {
  const after = table.names.slice(column + 1, column + 5);
  const at = after.findIndex((name) => /^Feedback to (Learner|User)$/i.test(name));
  const isOurs = at !== -1 && !after.slice(0, at).some((name) => name.includes("|"));
  if (!isOurs) return undefined;
  const feedback = column + 1 + at;
  const format = /^Feedback Format$/i.test(after[at + 1] ?? "") ? feedback + 1 : undefined;
  const all = Array.from({ length: (format ?? feedback) - column }, (_, n) => column + 1 + n);
  return { feedback, format, all };
}

export const blackboardGradebook: GradebookFormat = {
  isHeader: (row) => has(row, /^Username$/i) && has(row, /\] *\|\d+$/),
  studentIn(table, row) {
    const [lmsId] = table.values(row, /^Username$/i);
    return lmsId
      ? { lmsId, name: table.values(row, /^(Last|First) Name$/i).join(", ") }
      : undefined;
  },
  takesGrades: ({ names }, column) => points.test(names[column] ?? ""),
  plainName: (name) => name.replace(points, ""),
  maximum: ({ names }, column) => points.exec(names[column] ?? "")?.[1],

  // Blackboard takes no feedback files, so the comment holds all of the feedback.
  write(book, entries, release) {
    const { table, sheet, column } = book;
    const comments = commentColumns(book);
    const cells = new Map<Cell | undefined, string>(
      [...entries].flatMap(([{ row }, { result }]) => {
        if (comments === undefined) return [];
        const [feedback, format] = [row[comments.feedback], row[comments.format ?? -1]];
        const text = commentFor(result, feedback?.value ?? "", release, true);
        return [[feedback, text] as const, [format, "SMART_TEXT"] as const].filter(
          ([cell]) => cell,
        );
      }),
    );
    // These words are not a grade, and Blackboard's import would refuse them.
    for (const { cell } of book.students)
      if (/^(Needs (Grading|Marking)|In Progress)$/i.test(cell.value)) cells.set(cell, "");
    const who = table.columns(/^(Last Name|First Name|Username)$/i);
    const columns = [...who, column, ...(comments?.all ?? [])];
    const delimiter = sheet.delimiter === "\t" ? "\t" : ",";
    const bytes = sheet.encode(uploadText(book, entries, { columns, delimiter, cells }));
    const advice = `In Blackboard: the gradebook's Upload.${comments ? "" : " To send feedback too, download this one column with its comments."}`;
    return [{ name: "gradebook.csv", bytes, advice }];
  },
};
