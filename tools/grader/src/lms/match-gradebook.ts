// Which rows of a gradebook belong to which submissions.

import { GraderError, groupBy } from "@goldleaf/base";
import type { Origin, Person, Result } from "#model";
import type { Gradebook, RowMatch, Student } from "./gradebook-format.ts";
import { handleKey } from "./names.ts";
import { systemOf, systems } from "./systems.ts";

export interface Claim extends Pick<RowMatch, "by"> {
  student: Student;
  result: Result;
}

/**
 * The system that a submission came from, if that system's ids for people are meaningless to other
 * systems.
 */
const ownerOf = ({ source }: Origin) =>
  systems.find(({ name, gradebook }) => name === source && gradebook?.matcher);

/** Refuses one system's gradebook for another's download, since no row could be filled. */
export function requireSameSystem({ system, file }: Gradebook, submissions: Origin[]): void {
  const [owner, ...others] = new Set(submissions.map(ownerOf));
  if (others.length > 0 || owner === undefined || owner === system) return;
  throw new GraderError(
    `the submissions are from ${owner.title}, but ${file} is from ${system.title}`,
  );
}

/** `strays` has a line for each submission, or partner, that fits no single row. */
export function matchRows(
  book: Gradebook,
  results: Result[],
): { claims: Claim[]; strays: string[] } {
  const strays: string[] = [];
  const find = finder(book, results);
  const claims = results.flatMap((result) =>
    (result.people?.length ? result.people : [{}]).flatMap((person: Person) => {
      const { students, by } = find(result, person);
      if (students.length === 1 || by === "team")
        return students.map((student) => ({ student, result, by }));
      const who = systemOf(result)?.numbersSubmissions ? ` (${person.name ?? person.email})` : "";
      const fits = students.length === 0 ? "no" : "more than one";
      strays.push(`Submission ${result.submission}${who}: fits ${fits} student`);
      return [];
    }),
  );
  return { claims, strays };
}

function finder(book: Gradebook, results: Result[]) {
  const byOwnIds = book.format.matcher?.(book, results);
  const handles = book.students.flatMap((student) =>
    student.handles.map((handle) => ({ key: handleKey(handle), student })),
  );
  const byHandle = groupBy(handles, ({ key }) => key);

  return (result: Result, person: Person): RowMatch => {
    const owner = ownerOf(result);
    if (owner) return owner === book.system && byOwnIds ? byOwnIds(person) : { students: [] };
    // Blackboard's id is the username, which may be a number that is someone else's student id.
    if (result.source === book.system.name)
      return {
        students: book.students.filter(
          ({ lmsId }) => handleKey(lmsId) === handleKey(person.id ?? ""),
        ),
      };
    // `ann (2)` is a second submission under the name `ann`.
    const given = result.source
      ? [person.id, person.email]
      : [result.submission.replace(/ \(\d+\)$/, "")];
    const found = given.flatMap((handle) => (handle && byHandle.get(handleKey(handle))) || []);
    return { students: [...new Set(found.map(({ student }) => student))] };
  };
}

/** The results, with the times that only the gradebook has. A team's is that of its first member. */
export function withTimes<T extends Result>(book: Gradebook, results: T[]): T[] {
  const { timeOf } = book.format;
  const byResult = groupBy(timeOf ? matchRows(book, results).claims : [], ({ result }) => result);
  return results.map((result) => {
    const [first] = byResult.get(result) ?? [];
    const time =
      first && result.source === book.system.name ? timeOf?.(book, first.student) : undefined;
    return time?.submittedAt ? { ...result, ...time } : result;
  });
}
