// Where Canvas's gradebook and Moodle's worksheet keep their students, grades and maximums.
import type { Cell } from "./sheet.ts";

type Row = Cell[];

export class Table {
  readonly names: string[];
  readonly body: Row[];

  constructor([header = [], ...body]: Row[]) {
    this.names = header.map(({ value }) => value);
    this.body = body;
  }

  /** A row's values in the columns whose names fit. */
  values(row: Row, name: RegExp): string[] {
    return row.filter((_, i) => name.test(this.names[i] ?? "")).map(({ value }) => value);
  }
}

export interface Layout {
  lms: "canvas" | "moodle";
  isHeader(row: Row, next: Row | undefined): boolean;
  /** Undefined for a row that is no student's. */
  studentIn(table: Table, row: Row): { lmsId: string; name: string } | undefined;
  takesGrades(table: Table, column: number): boolean;
  /** What the column is called unless the user says, given the ones that take grades. */
  usualNames(gradable: string[], assignmentTitles: string[]): string[];
  maximum(table: Table, column: number): string | undefined;
}

const has = (row: Row, pattern: RegExp) => row.some(({ value }) => pattern.test(value));

const identity =
  /^(Student|LastName|FirstName|ID|SIS \w+ ID|Integration ID|Root Account|Section|Notes|)$/i;
const totals = /(Current|Final|Override) (Score|Points|Grade)/i;

const canvas: Layout = {
  lms: "canvas",
  isHeader: (row) => has(row, /^ID$/i) && has(row, /^(Student|LastName)$/i),
  studentIn(table, row) {
    const lmsId = /^(\d+)([.,]0+)?$/.exec(table.values(row, /^ID$/i)[0] ?? "")?.[1];
    const name = table.values(row, /^(Student|LastName|FirstName)$/i).join(", ");
    return lmsId === undefined ? undefined : { lmsId, name };
  },
  takesGrades(table, column) {
    const name = table.names[column] ?? "";
    return (
      !identity.test(name) &&
      !totals.test(name) &&
      !/read only/i.test(canvas.maximum(table, column) ?? "")
    );
  },
  usualNames: (gradable, titles) => (gradable.length === 1 ? gradable : titles),
  maximum: ({ body }, column) =>
    body.find(([first]) => /^Points Possible$/i.test(first?.value ?? ""))?.[column]?.value,
};

/** The number in `Participant 5120`, in any language. */
const participant = (row: Row | undefined) => /^\D+(\d+)$/.exec(row?.[0]?.value ?? "")?.[1];

// The headers are in the teacher's language. Where that is not English, this goes by the brackets of
// "Last modified (grade)", and by the maximum following the grade.
const moodle: Layout = {
  lms: "moodle",
  isHeader: (row, next) =>
    row.length >= 3 &&
    !participant(row) &&
    participant(next) !== undefined &&
    has(row, /^Identifier$|\(.+\)$/i),
  studentIn(_, row) {
    const lmsId = participant(row);
    return lmsId === undefined ? undefined : { lmsId, name: row[1]?.value ?? "" };
  },
  takesGrades: (_, column) => column > 1,
  usualNames: () => ["Grade"],
  maximum({ names, body }, column) {
    const named = names.findIndex((name) => /^Maximum Grade$/i.test(name));
    return body.find(participant)?.[named === -1 ? column + 1 : named]?.value;
  },
};

export const layouts = [canvas, moodle];
