import { groupBy } from "@goldleaf/base";
import { type GradebookFormat, has, type Table } from "../gradebook-format.ts";
import { uploadText } from "../upload.ts";

const identity =
  /^(Student|LastName|FirstName|ID|SIS \w+ ID|Integration ID|Root Account|Section)$/i;
const noGrades = /^(Notes|)$|(Current|Final|Override) (Score|Points|Grade)/i;

const maximums = ({ body }: Table) =>
  body.filter(([first]) => /^Points Possible$/i.test(first?.value ?? ""));

export const canvasGradebook: GradebookFormat = {
  isHeader: (row) => has(row, /^ID$/i) && has(row, /^(Student|LastName)$/i),
  studentIn(table, row) {
    const lmsId = /^(\d+)([.,]0+)?$/.exec(table.values(row, /^ID$/i)[0] ?? "")?.[1];
    const name = table.values(row, /^(Student|LastName|FirstName)$/i).join(", ");
    return lmsId === undefined ? undefined : { lmsId, name };
  },
  takesGrades(table, column) {
    const name = table.names[column] ?? "";
    const isTotal = /read only/i.test(canvasGradebook.maximum(table, column) ?? "");
    return !identity.test(name) && !noGrades.test(name) && !isTotal;
  },
  whyNoGrades: (name) =>
    /\(\d+\)$/.test(name) && noGrades.test(name)
      ? "Canvas's import ignores a column whose name holds that of a total, such as Final Grade. Rename the assignment there, and download the gradebook again"
      : undefined,
  plainName: (name) => name.replace(/ \(\d+\)$/, ""),
  maximum: (table, column) => maximums(table)[0]?.[column]?.value,

  matcher({ students }) {
    const byId = groupBy(students, ({ lmsId }) => lmsId);
    return ({ id = "" }) => ({ students: byId.get(id) ?? [] });
  },

  // Canvas's import reads UTF-8 with commas or semicolons, and needs the header first.
  write(book, entries) {
    const { table, sheet, students } = book;
    const [id = 0] = table.columns(/^ID$/i);
    const form = {
      columns: [...table.columns(identity), book.column],
      delimiter: sheet.delimiter === ";" ? ";" : ",",
      above: maximums(table),
      cells: new Map(students.map(({ row, lmsId }) => [row[id], lmsId])),
    };
    const bytes = Buffer.from(uploadText(book, entries, form));
    return [{ name: "gradebook.csv", bytes, advice: "In Canvas: Grades, Import." }];
  },
};
