// Which row of marks.csv is whose. A row follows its student, whatever a new hand-in is called.
import { GraderError } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { studentKeys } from "../base/people.ts";
import type { Result } from "../model/report.ts";
import { hasEntries, hasJudged } from "./marks-cells.ts";
import type { MarksFile, MarksRow, OwnCells } from "./marks-file.ts";

export interface AssignedMarks {
  rowOf: Map<Result, MarksRow>;
  warningsOf: Map<Result, string[]>;
  /** Rows with entries, whose students are not in this class. */
  unused: MarksRow[];
  bytes: Buffer;
}

export function assignMarks(file: MarksFile, results: Result[]): AssignedMarks {
  const byKey = groupBy(
    file.rows.flatMap((row) => row.keys.map((key) => ({ key, row }))),
    ({ key }) => key,
  );
  const byName = groupBy(file.rows, ({ submission }) => submission.normalize());
  const keysOf = (result: Result) => studentKeys(result, result.submission);
  const allKeys = new Set(results.flatMap(keysOf));
  const rowsOf = (result: Result) => [
    ...new Set([
      // A row that someone typed has no key. One whose key is a student's here is that student's.
      ...(byName.get(result.submission.normalize()) ?? []).filter(({ keys }) =>
        keys.every((key) => !allKeys.has(key) || keysOf(result).includes(key)),
      ),
      ...keysOf(result).flatMap((key) => byKey.get(key)?.map(({ row }) => row) ?? []),
    ]),
  ];

  const rowOf = new Map<Result, MarksRow>();
  const warningsOf = new Map<Result, string[]>();
  const changed = new Map<MarksRow, Partial<OwnCells>>();
  const added: OwnCells[] = [];
  // Where partners have parted, the row stays with the submission that it names.
  const isNamed = (result: Result) => byName.has(result.submission.normalize());
  for (const result of results.toSorted((a, b) => Number(isNamed(b)) - Number(isNamed(a)))) {
    const all = rowsOf(result);
    const free = all.filter((row) => !changed.has(row));
    const filled = free.filter(({ marks }) => hasEntries(marks));
    refuseTwins(filled, result);
    const row = filled[0] ?? free[0];
    const own = ownCellsOf(result, keysOf(result));
    const others = all.filter((other) => other !== row && hasEntries(other.marks));
    const warnings = others.map(
      ({ number }) =>
        `Row ${number} of marks.csv also has entries for one of these students, which are not applied here`,
    );
    if (row === undefined) {
      added.push(own);
    } else {
      const isStale = hasJudged(row.marks) && row.handIn !== "" && row.handIn !== own.hand_in;
      if (isStale) warnings.push(staleWarning(row));
      // A name that is there may be a person's own spelling, or in an encoding that cannot hold ours.
      const { name: _, submission, hand_in, student_key } = own;
      const isRenamed = row.keys.length > 0 && /^[ -~]*$/.test(submission);
      changed.set(row, {
        student_key,
        ...(isRenamed && { submission }),
        ...(!isStale && { hand_in }),
      });
      rowOf.set(result, row);
    }
    warningsOf.set(result, warnings);
  }
  const unused = file.rows.filter((row) => !changed.has(row) && hasEntries(row.marks));
  return { rowOf, warningsOf, unused, bytes: file.updated(changed, added) };
}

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
