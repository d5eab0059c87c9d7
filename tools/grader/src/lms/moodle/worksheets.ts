// Writes the worksheets for Moodle. Its import saves every comment cell that differs from its own, so
// rows and comments that we do not change are left out. Otherwise they would erase what was written
// since the download.

import { stringify } from "csv-stringify/sync";
import { commentFor, hasOurComment } from "../gradebook-comment.ts";
import type { Entry, Gradebook, Student, Upload } from "../gradebook-format.ts";

const advice =
  'In Moodle: "Upload grading worksheet", before the feedback zip. Always tick the box that allows updating newer records, or Moodle may skip rows.';

/** The filled rows. The column of comments goes only with those rows whose comment changes. */
export function worksheets(
  book: Gradebook,
  entries: Map<Student, Entry>,
  release: boolean,
): Upload[] {
  const column = commentColumn(book);
  const rows = [...entries].map(([student, entry]) => {
    const values = student.row.map(({ value }) => value);
    const grade = `${entry.score}`.replace(".", book.decimalMark);
    const comment =
      column === undefined ? undefined : newComment(values[column] ?? "", entry, release);
    return { values: values.with(book.column, grade), comment };
  });
  const commented = rows.filter(({ comment }) => comment !== undefined);

  // The import finds the columns by their translated names, so the other headers stay as they came.
  function file(some: typeof rows, withComments: boolean): Buffer {
    const lines = [{ values: book.table.names, comment: book.table.names[column ?? -1] }, ...some];
    const cells = lines.map(({ values, comment = "" }) =>
      column === undefined
        ? values
        : values.toSpliced(column, 1, ...(withComments ? [comment] : [])),
    );
    const { delimiter, lineEnd, encode } = book.sheet;
    return encode(
      stringify(cells, { delimiter, record_delimiter: lineEnd, quoted_match: /[\r\n]/ }),
    );
  }

  const isSilent = column === undefined && [...entries.values()].some(({ hasFile }) => !hasFile);
  const lacking = isSilent ? ' Some get no feedback until you turn on "Feedback comments".' : "";
  const isOneFile = commented.length === 0 || commented.length === rows.length;
  const grades = {
    name: "gradebook.csv",
    bytes: file(rows, isOneFile && commented.length > 0),
    advice: advice + lacking,
  };
  if (isOneFile) return [grades];
  const comments = {
    name: "gradebook-comments.csv",
    bytes: file(commented, true),
    advice: "Then upload this one in the same way. It replaces the comments of the students in it.",
  };
  return [grades, comments];
}

/** Undefined if the cell is to be left alone. */
function newComment(present: string, { result, hasFile }: Entry, release: boolean) {
  // A teacher's comment is left alone, because the download stripped its links and lists, and the
  // feedback page has our part anyway.
  if (hasFile && present !== "" && !hasOurComment(present)) return undefined;
  const text = commentFor(result, present, release, !hasFile);
  return text === present ? undefined : text;
}

/** The comments come last, after the last column with brackets, which is "Last modified (grade)". */
function commentColumn({ table: { names } }: Gradebook): number | undefined {
  const named = names.findIndex((name) => /^Feedback comments$/i.test(name));
  if (named !== -1) return named;
  const [, modified] = names.flatMap((name, at) => (/[)）]$/.test(name) ? at : [])).slice(-2);
  return modified === names.length - 2 && names.at(-1) !== "" ? modified + 1 : undefined;
}
