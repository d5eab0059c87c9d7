// Writes a file with only the student's identity and our column. An import treats every differing cell
// as a change, so any other column could undo grading done since the download.

import type { Cell } from "@goldleaf/base";
import { stringify } from "csv-stringify/sync";
import type { Entry, Gradebook, Row, Student } from "./gradebook-format.ts";

interface Form {
  /** In order, the grade's among them. */
  columns: number[];
  delimiter: string;
  /** Rows that are no student's, to go under the header. */
  above?: Row[];
  /** Other cells to replace. */
  cells?: Map<Cell | undefined, string>;
}

export function uploadText(book: Gradebook, entries: Map<Student, Entry>, form: Form): string {
  const { columns, delimiter, above = [], cells } = form;
  // A decimal comma is kept only if the file also keeps the spreadsheet's delimiter.
  const mark = delimiter === book.sheet.delimiter ? book.decimalMark : ".";
  const number = (text: string) =>
    /^-?\d+[.,]\d+$/.test(text) ? text.replace(/[.,]/, mark) : text;
  const line = (row: Row, score?: number) =>
    columns.map((column) => {
      const text = cells?.get(row[column]) ?? row[column]?.value ?? "";
      return column === book.column ? number(`${score ?? text}`) : text;
    });
  const rows = [
    columns.map((column) => book.table.names[column]),
    ...above.map((row) => line(row)),
    ...book.students.map((student) => line(student.row, entries.get(student)?.score)),
  ];
  return stringify(rows, { delimiter });
}
