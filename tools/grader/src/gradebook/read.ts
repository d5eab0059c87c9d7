// Finds the students, the column to fill and its maximum, in Canvas's gradebook or Moodle's worksheet.
import { readFileSync, statSync } from "node:fs";
import { CsvError } from "csv-parse/sync";
import { GraderError } from "../base/errors.ts";
import { MiB } from "../base/tree.ts";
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
  lms: "canvas" | "moodle";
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

export function readGradebook(file: string, wanted: Wanted): Gradebook {
  const fail = (problem: string): never => {
    throw new GraderError(`${file}: ${problem}`);
  };
  const stats = statSync(file);
  if (stats.isDirectory() || stats.size > maxMiB * MiB)
    fail(`a gradebook is a CSV file of at most ${maxMiB} MiB`);
  const bytes = readFileSync(file);
  if (/^(504b0304|d0cf11e0)/.test(bytes.toString("hex", 0, 4)))
    fail("this is a workbook or a zip; open the gradebook and save it as CSV");

  const { sheet, lms, header, body } = findTable(bytes, file);
  const names = header.map(({ value }) => value);
  const values = (row: Cell[], pattern: RegExp) =>
    row.filter((_, i) => pattern.test(names[i] ?? "")).map(({ value }) => value);
  const column = chooseColumn(names, lms, body, wanted, fail);
  const title = names[column] ?? "";

  const students = body.flatMap((row): Student[] => {
    const lmsId =
      lms === "canvas"
        ? /^(\d+)([.,]0+)?$/.exec(values(row, /^ID$/i)[0] ?? "")?.[1]
        : participant(row);
    if (lmsId === undefined) return [];
    const name =
      lms === "canvas"
        ? values(row, /^(Student|LastName|FirstName)$/i).join(", ")
        : (row[1]?.value ?? "");
    const cell = row[column] ?? fail(`the row of ${name} ends before the column "${title}"`);
    const handles = values(
      row,
      /^(SIS (User|Login) ID|Integration ID|ID number|Username)$|e-?mail|courriel|correo/i,
    );
    return [
      {
        name,
        lmsId,
        handles: handles.filter(Boolean),
        group: values(row, /^Group$/i)[0] ?? "",
        cell,
      },
    ];
  });
  if (students.length === 0) fail("it lists no student");

  const maxCell =
    lms === "canvas"
      ? pointsRow(body)?.[column]
      : body.find(participant)?.[maxColumn(names, column)];
  const max = maxCell?.value;
  if (!max)
    wanted.warn(`${file} gives no maximum for "${title}"; make sure that it is ${wanted.maxScore}`);
  else if (Number(max.replace(",", ".")) !== wanted.maxScore) {
    fail(`the column "${title}" is out of ${max}, but the assignment is out of ${wanted.maxScore}`);
  }

  // As the file writes its own numbers. With none to go by, semicolons mean a decimal comma.
  const seen = [max, ...students.map(({ cell }) => cell.value)].map(
    (text) => /^\d+([.,])\d+$/.exec(text ?? "")?.[1],
  );
  const mark = seen.find(Boolean) ?? (sheet.delimiter === ";" ? "," : ".");
  return { lms, sheet, column: title, students, decimalMark: mark === "," ? "," : "." };
}

/** The number in `Participant 5120`, in any language. */
const participant = (row: Cell[] | undefined) => /^\D+(\d+)$/.exec(row?.[0]?.value ?? "")?.[1];

const pointsRow = (body: Cell[][]) =>
  body.find(([first]) => /^Points Possible$/i.test(first?.value ?? ""));

function maxColumn(names: string[], gradeColumn: number): number {
  const named = names.findIndex((name) => /^Maximum Grade$/i.test(name));
  return named === -1 ? gradeColumn + 1 : named;
}

/** Excel writes whichever delimiter its region uses, and people put titles above the header. */
function findTable(bytes: Buffer, file: string) {
  const errors: CsvError[] = [];
  for (const delimiter of [",", ";", "\t"]) {
    try {
      const sheet = readSheet(bytes, delimiter);
      const rows = sheet.rows.filter((row) => row.some(({ value }) => value !== ""));
      const has = (row: Cell[], pattern: RegExp) => row.some(({ value }) => pattern.test(value));
      const canvas = rows.findIndex(
        (row) => has(row, /^ID$/i) && has(row, /^(Student|LastName)$/i),
      );
      const moodle = rows.findIndex(
        (row, i) =>
          row.length >= 3 &&
          !participant(row) &&
          participant(rows[i + 1]) &&
          has(row, /^Identifier$|\(.+\)$/i),
      );
      const at = canvas === -1 ? moodle : canvas;
      const lms = canvas === -1 ? ("moodle" as const) : ("canvas" as const);
      if (at !== -1) return { sheet, lms, header: rows[at] ?? [], body: rows.slice(at + 1) };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      errors.push(error);
    }
  }
  const line = Math.max(...errors.map(({ lines }) => Number(lines)));
  if (errors.length === 3 || line > 3)
    throw new GraderError(`${file}:${line}: a quote is out of place, so this is no CSV`);
  throw new GraderError(
    `${file}: neither a Canvas gradebook (with Student and ID) nor a Moodle worksheet (with Identifier and Grade)`,
  );
}

function chooseColumn(
  names: string[],
  lms: Gradebook["lms"],
  body: Cell[][],
  wanted: Wanted,
  fail: (problem: string) => never,
): number {
  const fixed =
    /^(Student|LastName|FirstName|ID|SIS \w+ ID|Integration ID|Root Account|Section|Notes|)$|(Current|Final|Override) (Score|Points|Grade)/i;
  const isGradable = (name: string, index: number) =>
    lms === "moodle"
      ? index > 1
      : !fixed.test(name) && !/read only/i.test(pointsRow(body)?.[index]?.value ?? "");
  const gradable = [...names.entries()].filter(([index, name]) => isGradable(name, index));
  const plain = (text: string) => text.normalize().trim().toLowerCase();
  const named = (titles: string[]) =>
    gradable.filter(([, name]) =>
      titles.some((title) =>
        [name, name.replace(/ \(\d+\)$/, "")].map(plain).includes(plain(title)),
      ),
    );

  const { column, titles } = wanted;
  const usual =
    lms === "moodle" ? named(["Grade"]) : gradable.length === 1 ? gradable : named(titles);
  const [found, other] = column === undefined ? usual : named([column]);
  if (found && !other) return found[0];
  const problem =
    column === undefined
      ? "which column is it?"
      : `${other ? "more than one" : "no"} column is named "${column}".`;
  return fail(
    `${problem} Give one of these as --column:\n${gradable.map(([, name]) => `  ${name}`).join("\n")}`,
  );
}
