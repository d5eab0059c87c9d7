// Matches stored marks to submissions. Marks follow their student, even if a new submission has another
// name.

import { groupBy } from "@goldleaf/base";
import { studentKeys } from "#intake";
import type { Result } from "#model";

/** A row of marks.csv, or a student's entry in marking.json. */
interface Row {
  submission: string;
  keys: string[];
}

export const keysOfResult = (result: Result): string[] => studentKeys(result, result.submission);

/**
 * A result's `own` rows are those with its name, and those whose students are all in it. The marks
 * of partners who have parted are only `related`, since nothing says whose they now are.
 */
export function rowFinder<T extends Row>(
  rows: T[],
  results: Result[],
  isMarked: (row: T) => boolean,
) {
  const byKey = groupBy(
    rows.flatMap((row) => row.keys.map((key) => ({ key, row }))),
    ({ key }) => key,
  );
  const byName = groupBy(rows, ({ submission }) => submission.normalize());
  const present = new Set(results.flatMap(keysOfResult));
  return (result: Result) => {
    const keys = keysOfResult(result);
    const related = [
      ...new Set(keys.flatMap((key) => byKey.get(key)?.map(({ row }) => row) ?? [])),
    ];
    // A spreadsheet can turn one name into another, such as 007 into 7. The key is then trusted over the
    // name.
    const named = (byName.get(result.submission.normalize()) ?? []).filter(
      (row) => related.includes(row) || !row.keys.some((key) => present.has(key)),
    );
    const within = related.filter((row) => row.keys.every((key) => keys.includes(key)));
    const isClear = within.filter(isMarked).length <= 1;
    return { own: [...new Set([...named, ...(isClear ? within : [])])], related };
  };
}
