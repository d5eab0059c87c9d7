// Finds the students, the column to fill and its maximum, in a learning system's gradebook.

import { GraderError, openSheet, type Sheet } from "@goldleaf/base";
import { type Gradebook, type GradebookFormat, type Student, Table } from "./gradebook-format.ts";
import { systems } from "./systems.ts";

export interface Wanted {
  column: string | undefined;
  /** Names that the assignment may have in the gradebook. */
  titles: string[];
  /** Absent if the gradebook is read only for its students. */
  maxScore?: number;
  warn(message: string): void;
}

const handleColumns =
  /^(SIS (User|Login) ID|Integration ID|ID number|Username|Student ID|OrgDefinedId)$|e-?mail|courriel|correo/i;

/** With `copy`, those bytes are read in place of the file. */
export function readGradebook(file: string, wanted: Wanted, copy?: Buffer): Gradebook {
  const found = openSheet(file, findTable, copy);
  if (found === undefined) {
    const titles = systems
      .flatMap(({ title, gradebook }) => (gradebook ? title : []))
      .sort()
      .join(", ");
    throw new GraderError(
      `${file}: this is not a gradebook from a system that Goldleaf knows (${titles})`,
    );
  }
  const { sheet, system, format, table } = found;
  const column = chooseColumn(file, format, table, wanted);
  const title = table.names[column] ?? "";

  const students = table.body.flatMap((row): Student[] => {
    const student = format.studentIn(table, row);
    const cell = row[column];
    if (student === undefined) return [];
    if (cell === undefined)
      throw new GraderError(`${file}: the row of ${student.name} is too short`);
    const handles = table.values(row, handleColumns).filter((handle) => /[^#]/.test(handle));
    return [{ ...student, handles, row, cell }];
  });
  if (students.length === 0) throw new GraderError(`${file}: it lists no student`);

  const max = format.maximum(table, column);
  const { maxScore = Number(max?.replace(",", ".")) } = wanted;
  if (!max) {
    wanted.warn(`${file} gives no maximum for "${title}"; make sure that it is ${maxScore}`);
  } else if (!Object.is(Number(max.replace(",", ".")), maxScore)) {
    const ours = `the assignment is out of ${maxScore}`;
    throw new GraderError(`${file}: the column "${title}" is out of ${max}, but ${ours}`);
  }

  // Use the decimal mark of the file's own numbers. If it has none, a semicolon as the delimiter
  // means a region that writes a decimal comma.
  const numbers = [max ?? "", ...students.map(({ cell }) => cell.value)];
  const sample = numbers.find((text) => /^\d+[.,]\d+$/.test(text));
  const decimalMark = (sample?.includes(",") ?? sheet.delimiter === ";") ? "," : ".";
  return { file, system, format, sheet, table, column, maxScore, students, decimalMark };
}

/** People put titles above the header. */
function findTable(sheet: Sheet) {
  const rows = sheet.rows.filter((row) => row.some(({ value }) => value !== ""));
  for (const system of systems.toReversed()) {
    const { gradebook: format } = system;
    const header = rows.findIndex((row, i) => format?.isHeader(row, rows[i + 1]));
    if (format && header !== -1)
      return { sheet, system, format, table: new Table(rows.slice(header)) };
  }
  return undefined;
}

function chooseColumn(
  file: string,
  format: GradebookFormat,
  table: Table,
  { column, titles }: Wanted,
) {
  const gradable = [...table.names.entries()].filter(([index]) => format.takesGrades(table, index));
  const names = gradable.map(([, name]) => name);
  const plain = (text: string) => text.normalize().trim().toLowerCase();
  const given = column ?? format.usualName;
  const wanted = (given !== undefined ? [given] : names.length === 1 ? names : titles).map(plain);
  const isWanted = (name: string) =>
    [name, format.plainName(name)].some((form) => wanted.includes(plain(form)));
  // Even if only one column takes grades, it is not chosen when the assignment's title names another.
  const isTitled = (name: string) => titles.map(plain).includes(plain(format.plainName(name)));
  const [found, other] = gradable.filter(([, name]) => isWanted(name));
  const closed = table.names.find(
    (name) =>
      !names.includes(name) &&
      (column === undefined
        ? format.whyNoGrades?.(name) && isTitled(name)
        : !found && isWanted(name)),
  );
  if (closed !== undefined) {
    const why = format.whyNoGrades?.(closed) ?? "It is not an assignment's column of points";
    throw new GraderError(`${file}: the column "${closed}" cannot be filled in. ${why}.`);
  }
  if (found && !other) return found[0];

  const named = `${other ? "more than one" : "no"} column is named "${column}".`;
  const problem = column === undefined ? "which column is it?" : named;
  throw new GraderError(
    [`${file}: ${problem} Give one of these as --column:`, ...names].join("\n  "),
  );
}
