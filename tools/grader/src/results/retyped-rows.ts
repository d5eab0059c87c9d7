// Rows of marks.csv in which a person has typed another name over Goldleaf's, and left its key.

import { GraderError, groupBy } from "@goldleaf/base";
import type { Result } from "#model";
import { hasEntries } from "./marks-cells.ts";
import type { MarksRow } from "./marks-file.ts";
import { keysOfResult } from "./whose-row.ts";

/**
 * Finds the rows that were copied from another student's. In those, the typed name wins over the key.
 * Throws if a row names one student and has the key of another, and nothing says which is meant.
 */
export function copiedRows(rows: MarksRow[], results: Result[]): Set<MarksRow> {
  const ownerOf = new Map(results.map((result) => [keysOfResult(result).join(" "), result]));
  const byName = new Map(results.map((result) => [result.submission.normalize(), result]));
  const byKeys = groupBy(rows, ({ keys }) => keys.join(" "));
  return new Set(
    rows.filter((row) => {
      const owner = ownerOf.get(row.keys.join(" "));
      const named = byName.get(row.submission.normalize());
      // A spreadsheet turns 007 into 7 by itself.
      if (!owner || named === owner || Number(row.submission) === Number(owner.submission))
        return false;
      if (named && keysOfResult(named).some((key) => row.keys.includes(key))) return false;
      const twins = byKeys.get(row.keys.join(" ")) ?? [];
      if (twins.some(({ submission }) => submission.normalize() === owner.submission.normalize()))
        return true;
      if (named && hasEntries(row.marks))
        throw new GraderError(
          `marks.csv: row ${row.number} names ${row.submission}, but its student_key is that of ${owner.submission}; fix the name, or empty the key`,
        );
      return false;
    }),
  );
}
