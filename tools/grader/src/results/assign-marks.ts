// Which row of marks.csv is whose. A row follows its student, whatever a new hand-in is called.

import { GraderError, groupBy } from "@goldleaf/base";
import { studentKeys } from "#intake";
import type { Marks, Result } from "#model";
import { hasEntries, hasJudged } from "./marks-cells.ts";
import type { MarksFile, MarksRow, OwnCells } from "./marks-file.ts";

export interface AssignedMarks {
  marksOf: Map<Result, Marks>;
  warningsOf: Map<Result, string[]>;
  /** Rows with entries, which apply to no submission of this class. */
  unused: MarksRow[];
  bytes: Buffer;
}

export function assignMarks(file: MarksFile, results: Result[]): AssignedMarks {
  const candidatesOf = rowFinder(file.rows, results);
  const marksOf = new Map<Result, Marks>();
  const warningsOf = new Map<Result, string[]>();
  const changed = new Map<MarksRow, Partial<OwnCells>>();
  const added: OwnCells[] = [];
  for (const result of results) {
    const { own: candidates, related } = candidatesOf(result);
    const free = candidates.filter((row) => !changed.has(row));
    const filled = free.filter(({ marks }) => hasEntries(marks));
    refuseTwins(filled, result);
    const row = filled[0] ?? free[0];
    const others = related.filter((other) => other !== row && hasEntries(other.marks));
    const warnings = others.filter(({ marks }) => hasJudged(marks)).map(otherRowWarning);
    // An extension is a student's, whoever they work with.
    const extensions = others.flatMap(({ marks }) => marks.extensionDays ?? []);
    const extensionDays = extensions.length > 0 ? Math.max(...extensions) : undefined;
    const marks: Marks = row?.marks ?? { points: new Map() };
    marksOf.set(result, { ...marks, extensionDays: marks.extensionDays ?? extensionDays });
    warningsOf.set(result, warnings);

    // A partner who has left keeps their key, so that the row can be found again.
    const own = ownCellsOf(result, [...new Set([...keysOf(result), ...(row?.keys ?? [])])]);
    if (row === undefined) {
      added.push(own);
      continue;
    }
    const isStale = hasJudged(row.marks) && row.handIn !== "" && row.handIn !== own.hand_in;
    if (isStale) warnings.push(staleWarning(row));
    // A name that is there may be a person's own spelling, or in an encoding that cannot hold ours.
    const { submission, hand_in, student_key } = own;
    const isRenamed = row.keys.length > 0 && /^[ -~]*$/.test(submission);
    changed.set(row, {
      student_key,
      ...(isRenamed && { submission }),
      ...(!isStale && { hand_in }),
    });
  }
  const unused = file.rows.filter((row) => !changed.has(row) && hasEntries(row.marks));
  return { marksOf, warningsOf, unused, bytes: file.updated(changed, added) };
}

const keysOf = (result: Result) => studentKeys(result, result.submission);

/**
 * A result's `own` rows are those with its name, and those whose students are all in it. The marks
 * of partners who have parted are only `related`, since nothing says whose they now are.
 */
function rowFinder(rows: MarksRow[], results: Result[]) {
  const byKey = groupBy(
    rows.flatMap((row) => row.keys.map((key) => ({ key, row }))),
    ({ key }) => key,
  );
  const byName = groupBy(rows, ({ submission }) => submission.normalize());
  const present = new Set(results.flatMap(keysOf));
  return (result: Result) => {
    const keys = keysOf(result);
    const related = [
      ...new Set(keys.flatMap((key) => byKey.get(key)?.map(({ row }) => row) ?? [])),
    ];
    // A spreadsheet can turn one name into another, as 007 into 7. The key then knows better.
    const named = (byName.get(result.submission.normalize()) ?? []).filter(
      (row) => related.includes(row) || !row.keys.some((key) => present.has(key)),
    );
    const within = related.filter((row) => row.keys.every((key) => keys.includes(key)));
    const isClear = within.filter(({ marks }) => hasJudged(marks)).length <= 1;
    return { own: [...new Set([...named, ...(isClear ? within : [])])], related };
  };
}

const otherRowWarning = ({ number }: MarksRow) =>
  `Row ${number} of marks.csv has entries for one of these students with other partners, which are not applied here; move or empty them`;

const staleWarning = ({ number }: MarksRow) =>
  `The entries in row ${number} of marks.csv were made for an earlier hand-in, and still apply; check them, and then empty that row's hand_in`;

/** The letter keeps a spreadsheet from taking the digest for a number. */
const ownCellsOf = ({ submission, people = [], handIn }: Result, keys: string[]): OwnCells => ({
  submission,
  name: people.flatMap(({ name }) => name ?? []).join("; "),
  student_key: keys.join(" "),
  hand_in: handIn ? `h${handIn}` : "",
});

function refuseTwins(filled: MarksRow[], { submission }: Result): void {
  const [first, second] = filled.filter((row) => row.submission === submission);
  if (first && second) {
    throw new GraderError(
      `marks.csv: rows ${first.number} and ${second.number} both have entries for ${submission}; keep one`,
    );
  }
}
