// Finds the students, the column to fill and its maximum, in Canvas's gradebook or Moodle's worksheet.
import { readFileSync, statSync } from "node:fs";
import { CsvError } from "csv-parse/sync";
import { GraderError } from "../base/errors.ts";
import { MiB } from "../base/tree.ts";
import { type Layout, layouts, Table } from "./layouts.ts";
import { type Cell, readSheet, type Sheet } from "./sheet.ts";

export interface Student {
  name: string;
  /** Canvas's user id, or Moodle's participant id. */
  lmsId: string;
  /** The school's own ids, logins and email addresses. */
  handles: string[];
  group: string;
  cell: Cell;
}

export interface Gradebook {
  file: string;
  lms: Layout["lms"];
  sheet: Sheet;
  column: string;
  students: Student[];
  decimalMark: "." | ",";
}

export interface Wanted {
  column: string | undefined;
  /** Names that the assignment may have in the gradebook. */
  titles: string[];
  maxScore: number;
  warn(message: string): void;
}

const maxMiB = 32;
const handleColumns =
  /^(SIS (User|Login) ID|Integration ID|ID number|Username)$|e-?mail|courriel|correo/i;

export function readGradebook(file: string, wanted: Wanted): Gradebook {
  const { sheet, layout, table } = findTable(file);
  const column = chooseColumn(file, layout, table, wanted);
  const title = table.names[column] ?? "";

  const students = table.body.flatMap((row): Student[] => {
    const student = layout.studentIn(table, row);
    const cell = row[column];
    if (student === undefined) return [];
    if (cell === undefined)
      throw new GraderError(`${file}: the row of ${student.name} is too short`);
    const handles = table.values(row, handleColumns).filter(Boolean);
    return [{ ...student, handles, group: table.values(row, /^Group$/i)[0] ?? "", cell }];
  });
  if (students.length === 0) throw new GraderError(`${file}: it lists no student`);

  const max = layout.maximum(table, column);
  if (!max) {
    wanted.warn(`${file} gives no maximum for "${title}"; make sure that it is ${wanted.maxScore}`);
  } else if (Number(max.replace(",", ".")) !== wanted.maxScore) {
    const ours = `the assignment is out of ${wanted.maxScore}`;
    throw new GraderError(`${file}: the column "${title}" is out of ${max}, but ${ours}`);
  }

  // Use the decimal mark of the file's own numbers. If it has none, a semicolon as the delimiter
  // means a region that writes a decimal comma.
  const numbers = [max ?? "", ...students.map(({ cell }) => cell.value)];
  const sample = numbers.find((text) => /^\d+[.,]\d+$/.test(text));
  const usesComma = sample?.includes(",") ?? sheet.delimiter === ";";
  return {
    file,
    lms: layout.lms,
    sheet,
    column: title,
    students,
    decimalMark: usesComma ? "," : ".",
  };
}

/** Excel writes whichever delimiter its region uses, and people put titles above the header. */
function findTable(file: string) {
  const stats = statSync(file);
  if (stats.isDirectory() || stats.size > maxMiB * MiB) {
    throw new GraderError(`${file}: a gradebook is a CSV file of at most ${maxMiB} MiB`);
  }
  const bytes = readFileSync(file);
  if (/^(504b0304|d0cf11e0)/.test(bytes.toString("hex", 0, 4))) {
    throw new GraderError(
      `${file}: this is a workbook or a zip; open the gradebook and save it as CSV`,
    );
  }

  const errorLines: number[] = [];
  for (const delimiter of [",", ";", "\t"]) {
    try {
      const sheet = readSheet(bytes, delimiter);
      const rows = sheet.rows.filter((row) => row.some(({ value }) => value !== ""));
      for (const layout of layouts) {
        const header = rows.findIndex((row, i) => layout.isHeader(row, rows[i + 1]));
        if (header !== -1) return { sheet, layout, table: new Table(rows.slice(header)) };
      }
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      errorLines.push(Number(error.lines));
    }
  }
  // A wrong delimiter fails at the first quoted cell, so report the attempt that got furthest.
  const line = Math.max(...errorLines);
  if (errorLines.length === 3 || line > 3)
    throw new GraderError(`${file}:${line}: a quote is out of place`);
  throw new GraderError(
    `${file}: neither a Canvas gradebook (with Student and ID) nor a Moodle worksheet (with Identifier and Grade)`,
  );
}

function chooseColumn(file: string, layout: Layout, table: Table, { column, titles }: Wanted) {
  const gradable = [...table.names.entries()].filter(([index]) => layout.takesGrades(table, index));
  const names = gradable.map(([, name]) => name);
  const plain = (text: string) => text.normalize().trim().toLowerCase();
  const wanted = (column === undefined ? layout.usualNames(names, titles) : [column]).map(plain);
  // Canvas puts the assignment's id after its name.
  const [found, other] = gradable.filter(([, name]) =>
    [name, name.replace(/ \(\d+\)$/, "")].some((form) => wanted.includes(plain(form))),
  );
  if (found && !other) return found[0];

  const named = `${other ? "more than one" : "no"} column is named "${column}".`;
  const problem = column === undefined ? "which column is it?" : named;
  throw new GraderError(
    [`${file}: ${problem} Give one of these as --column:`, ...names].join("\n  "),
  );
}
