import { groupBy } from "@goldleaf/base";
import { type GradebookFormat, has } from "../gradebook-format.ts";
import { handleKey, nameWords } from "../names.ts";
import { uploadText } from "../upload.ts";

const points = / Points Grade( <.*>)?$/i;
const keys = /^(OrgDefinedId|Username)$/i;

export const brightspaceGradebook: GradebookFormat = {
  isHeader: (row) => has(row, keys) && (has(row, points) || has(row, /^End-of-Line Indicator$/i)),
  studentIn(table, row) {
    const lmsId = table.values(row, keys).findLast((value) => value.replace(/^#/, "") !== "");
    const name = table.values(row, /^(Last|First) Name$/i).join(", ");
    return lmsId === undefined ? undefined : { lmsId: lmsId.replace(/^#/, ""), name };
  },
  takesGrades: ({ names }, column) => points.test(names[column] ?? ""),
  plainName: (name) => name.replace(points, ""),
  maximum: ({ names }, column) => /MaxPoints:([\d.,]+)/i.exec(names[column] ?? "")?.[1],

  // The download's ids are not in the gradebook. It has a name, and at some schools a login beside it.
  matcher({ students }) {
    const nameKey = (name: string) => nameWords(name).sort().join(" ");
    const byName = groupBy(students, ({ name }) => nameKey(name));
    return ({ name = "" }) => {
      const parts = name.split(/\s+/);
      const withHandle = parts.flatMap((part, index) =>
        (byName.get(nameKey(parts.toSpliced(index, 1).join(" "))) ?? []).filter(({ handles }) =>
          handles.map(handleKey).includes(handleKey(part)),
        ),
      );
      if (withHandle.length > 0) return { students: [...new Set(withHandle)] };
      return { students: (nameKey(name) && byName.get(nameKey(name))) || [], by: "name" };
    };
  },

  write(book, entries) {
    const form = { columns: [...book.table.columns(keys), book.column], delimiter: "," };
    const [header, ...rows] = uploadText(book, entries, form).trimEnd().split("\n");
    const lines = [`${header},End-of-Line Indicator`, ...rows.map((row) => `${row},#`)];
    const bytes = Buffer.from(lines.map((line) => `${line}\r\n`).join(""));
    const advice = "In Brightspace: Grades, Import. That publishes the grades at once.";
    return [{ name: "gradebook.csv", bytes, advice }];
  },
};
