// The types that describe a learning system's gradebook, and what each system's format must provide.
import type { Cell, Sheet } from "@goldleaf/base";
import type { Person, Result } from "#model";

export type Row = Cell[];

export class Table {
  readonly names: string[];
  readonly body: Row[];

  constructor([header = [], ...body]: Row[]) {
    this.names = header.map(({ value }) => value);
    this.body = body;
  }

  /** The places of the columns whose names fit. */
  columns(name: RegExp): number[] {
    return this.names.flatMap((heading, index) => (name.test(heading) ? index : []));
  }

  values(row: Row, name: RegExp): string[] {
    return this.columns(name).map((index) => row[index]?.value ?? "");
  }
}

export const has = (row: Row, pattern: RegExp): boolean =>
  row.some(({ value }) => pattern.test(value));

export interface Student {
  name: string;
  /** The id by which the system's import identifies the row. */
  lmsId: string;
  /** The school's own ids, logins and email addresses. */
  handles: string[];
  row: Row;
  /** The cell that holds the grade. */
  cell: Cell;
}

export interface Gradebook {
  file: string;
  /** The name and the title of the learning system that it is from. */
  system: { name: string; title: string };
  format: GradebookFormat;
  sheet: Sheet;
  table: Table;
  column: number;
  maxScore: number;
  students: Student[];
  decimalMark: "." | ",";
}

/** The rows that one person of a submission stands for. */
export interface RowMatch {
  students: Student[];
  /** A team has several rows. A name is weaker than an id, so such matches are listed. */
  by?: "team" | "name";
}

export interface Entry {
  result: Result;
  score: number;
  /** A file of feedback goes back to the student too. */
  hasFile: boolean;
}

export interface Upload {
  name: string;
  bytes: Buffer;
  /** Tells staff where to upload the file. */
  advice: string;
}

export interface GradebookFormat {
  isHeader(row: Row, next: Row | undefined): boolean;
  /** Returns undefined for a row that is not a student's. */
  studentIn(table: Table, row: Row): Pick<Student, "lmsId" | "name"> | undefined;
  takesGrades(table: Table, column: number): boolean;
  /** Why a column that looks like an assignment's takes no grades, and what to do. */
  whyNoGrades?(name: string): string | undefined;
  /** A column's name without what the system adds to it. */
  plainName(name: string): string;
  /** The column's name, where the system has one for every assignment. */
  usualName?: string;
  maximum(table: Table, column: number): string | undefined;
  /** Matches a submission from its own download. Without this, its ids are logins like any other. */
  matcher?(book: Gradebook, results: Result[]): (person: Person) => RowMatch;
  /** Whether the system's import skips a grade that is over the maximum. */
  dropsOverMaximum?: boolean;
  /** Why the system's import would not accept a score for this row. */
  whyNot?(book: Gradebook, student: Student): string | undefined;
  /** What the gradebook knows of a submission's time. */
  timeOf?(
    book: Gradebook,
    student: Student,
  ): Pick<Result, "submittedAt" | "late" | "extendedTo" | "isDraft">;
  /** The files to upload, gradebook.csv first. `release` says whether feedback may show the hidden groups. */
  write(book: Gradebook, entries: Map<Student, Entry>, release: boolean): Upload[];
}
