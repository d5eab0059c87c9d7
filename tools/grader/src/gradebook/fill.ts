// Matches by id and address only. Names are shared too often to go by.

import { GraderError } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import type { Result } from "../model/report.ts";
import type { Origin, Person } from "../model/submission.ts";
import type { Gradebook, Student } from "./read.ts";

export interface Filled {
  bytes: Buffer;
  count: number;
  /** A line for each student and submission that got no grade, and why. */
  unmatched: string[];
}

/** Refuses one system's gradebook for another's download, since no row could be filled. */
export function requireSameSystem({ lms, file }: Gradebook, submissions: Origin[]): void {
  const [source, other] = new Set(submissions.map((submission) => submission.source));
  if (other || (source !== "canvas" && source !== "moodle") || source === lms) return;
  throw new GraderError(`the submissions are from ${source}, but ${file} is from ${lms}`);
}

export function fillGradebook(book: Gradebook, results: Result[]): Filled {
  const unmatched: string[] = [];
  const find = finder(book);
  const claims = results.flatMap((result) =>
    (result.people?.length ? result.people : [undefined]).flatMap((person) => {
      const { students, isTeam } = find(result, person);
      if (students.length === 1 || isTeam) return students.map((student) => ({ student, result }));
      const who =
        result.source === "gradescope" && person ? ` (${person.name ?? person.email})` : "";
      unmatched.push(
        `Submission ${result.submission}${who}: fits ${students.length === 0 ? "no" : "more than one"} student`,
      );
      return [];
    }),
  );

  const byStudent = groupBy(claims, ({ student }) => student);
  const changes = new Map<Student["cell"], string>();
  for (const student of book.students) {
    const own = [...new Set(byStudent.get(student)?.map(({ result }) => result))];
    const reason = reasonToLeave(student, own);
    if (reason) unmatched.push(`Student ${student.name} (${student.lmsId}): ${reason}`);
    else changes.set(student.cell, `${own[0]?.score}`.replace(".", book.decimalMark));
  }
  return { bytes: book.sheet.with(changes), count: changes.size, unmatched };
}

function reasonToLeave({ cell }: Student, own: Result[]): string | undefined {
  if (own.length === 0) return "no submission";
  if (own.length > 1)
    return `more than one submission: ${own.map(({ submission }) => submission).join(", ")}`;
  if (own[0]?.score === null) return "the grader had trouble, so there is no score";
  return /^EX$/i.test(cell.value) ? "excused" : undefined;
}

/** Excel drops an id's leading zeros. */
const keyOf = (handle: string) =>
  handle
    .trim()
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "");

function finder({ lms, students }: Gradebook) {
  const byId = groupBy(students, ({ lmsId }) => lmsId);
  const byGroup = groupBy(
    students.filter(({ group }) => group),
    ({ group }) => group.replaceAll("_", " "),
  );
  const handles = students.flatMap((student) =>
    student.handles.map((handle) => ({ key: keyOf(handle), student })),
  );
  const byHandle = groupBy(handles, ({ key }) => key);

  return (
    { source, submission }: Result,
    person?: Person,
  ): { students: Student[]; isTeam?: boolean } => {
    if (source === undefined || source === "gradescope") {
      // `ann (2)` is a second submission under the name `ann`.
      const given = source ? [person?.id, person?.email] : [submission.replace(/ \(\d+\)$/, "")];
      const found = given.flatMap((handle) => (handle && byHandle.get(keyOf(handle))) || []);
      return { students: [...new Set(found.map(({ student }) => student))] };
    }
    // An LMS's own ids mean nothing to another.
    if (source !== lms) return { students: [] };
    const name = person?.name ?? "";
    const team = lms === "moodle" && byGroup.get(name.replaceAll("_", " "));
    if (team) return { students: team, isTeam: true };
    // Moodle numbers groups and participants apart, so a group's number may be someone's too.
    const isPlausible = (student: Student) => lms === "canvas" || mayBeNamed(student, name);
    return { students: (byId.get(person?.id ?? "") ?? []).filter(isPlausible) };
  };
}

/** Only plain letters count, since Excel may have spoilt the others. Blind marking has no names. */
function mayBeNamed(student: Student, folderName: string): boolean {
  const letters = (text: string) =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[^a-z]/g, "");
  const words = student.name.split(/[\s,]+/).map(letters);
  return folderName === "Participant" || words.every((word) => letters(folderName).includes(word));
}
