// Decides each row's grade. If it is uncertain, the row is left unchanged and is listed for staff.

import { count, groupBy } from "@goldleaf/base";
import type { Result } from "#model";
import { isUngraded } from "#report";
import type { Entry, Gradebook, Student, Upload } from "./gradebook-format.ts";
import { matchRows } from "./match-gradebook.ts";

export interface FillOptions {
  /** Leaves a cell unchanged if it already holds a grade. */
  keepGrades?: boolean;
  release?: boolean;
}

export interface Filled {
  uploads: Upload[];
  count: number;
  /** A line for each student and submission that got no grade, and why. */
  unmatched: string[];
  /** A line for each existing grade that was replaced. */
  replaced: string[];
  /** A line for each score that was lowered to the maximum. */
  capped: string[];
  /** A line for each row that was matched to its submission only by name. */
  byName: string[];
  /** The submissions that are known to be one person's, and whose. */
  ownRows: Set<Result>;
  /** The submissions that are known to be a team's. */
  teams: Set<Result>;
}

const awaitsMarks = "still to be marked by hand";

export function fillGradebook(
  book: Gradebook,
  results: Result[],
  options: FillOptions = {},
): Filled {
  const { claims, strays } = matchRows(book, results);
  const byStudent = groupBy(claims, ({ student }) => student);
  const entries = new Map<Student, Entry>();
  const [unmatched, replaced, byName] = [[...strays], [] as string[], [] as string[]];
  const capped: string[] = [];
  const unmarked: Student[] = [];
  for (const student of book.students) {
    const own = byStudent.get(student) ?? [];
    const who = `Student ${student.name} (${student.lmsId})`;
    const reason = whyLeft(book, student, [...new Set(own.map(({ result }) => result))], options);
    if (reason !== undefined || own[0] === undefined) {
      if (reason === awaitsMarks) unmarked.push(student);
      else unmatched.push(`${who}: ${reason}`);
      continue;
    }
    const { result, by } = own[0];
    const earned = result.score as number;
    const score = book.format.dropsOverMaximum ? Math.min(earned, book.maxScore) : earned;
    if (score < earned) capped.push(`${who}: ${earned} is entered as ${score}`);
    entries.set(student, { result, score, hasFile: result.feedbackPath !== undefined });
    if (hasGrade(student) && numberIn(student) !== score)
      replaced.push(`${who}: ${student.cell.value} becomes ${score}`);
    if (by === "name") byName.push(`${who}: ${result.submission}`);
  }
  // Before marking, this would list the whole class and bury the other lines, so only a count is given.
  if (unmarked.length > 5) unmatched.push(`${count(unmarked.length, "student")}: ${awaitsMarks}`);
  else
    unmatched.push(
      ...unmarked.map(({ name, lmsId }) => `Student ${name} (${lmsId}): ${awaitsMarks}`),
    );
  return {
    uploads: book.format.write(book, entries, options.release ?? false),
    count: entries.size,
    unmatched,
    replaced,
    capped,
    byName,
    ownRows: new Set(claims.filter(({ by }) => by !== "team").map(({ result }) => result)),
    teams: new Set(claims.filter(({ by }) => by === "team").map(({ result }) => result)),
  };
}

/** Blackboard writes words such as "Needs Grading" where there is no grade yet. */
const hasGrade = ({ cell }: Student) =>
  !/^(-|Needs (Grading|Marking).*|In Progress.*|)$/i.test(cell.value);

const numberIn = ({ cell }: Student) => Number(cell.value.replace(",", "."));

function whyLeft(book: Gradebook, student: Student, own: Result[], { keepGrades }: FillOptions) {
  const [result, other] = own;
  const { value } = student.cell;
  if (result === undefined) return "no submission";
  if (other)
    return `more than one submission: ${own.map(({ submission }) => submission).join(", ")}`;
  if (result.excused) return "excused in marks.csv";
  if (isUngraded(result)) return "the grader had trouble, so there is no score";
  if (result.score === null) return awaitsMarks;
  if (/^(EX|Exempt)$/i.test(value)) return "excused";
  if (/^N\/A$/i.test(value)) return "the cell says N/A";
  if (result.maxScore !== book.maxScore)
    return `a check was skipped, so the score is out of ${result.maxScore}`;
  const refusal = book.format.whyNot?.(book, student);
  if (refusal !== undefined || !hasGrade(student)) return refusal;
  if (keepGrades) return `keeps its grade of ${value}`;
  const isSet = result.adjustments?.some(({ kind }) => kind === "override");
  return result.nothingToGrade && result.score === 0 && !isSet && numberIn(student) !== 0
    ? `there was nothing to grade, so its grade of ${value} stays`
    : undefined;
}
