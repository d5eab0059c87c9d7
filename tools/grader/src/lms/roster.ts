// What a gradebook says about the people in a class, apart from their grades.

import { groupBy } from "@goldleaf/base";
import type { Result } from "#model";
import type { Gradebook } from "./gradebook-format.ts";
import { matchRows } from "./match-gradebook.ts";

export interface Listing {
  name: string;
  /** Logins, ids and addresses. */
  handles: string[];
  section?: string;
}

export interface Roster {
  /** By the submission's name, the rows that are known to be its authors'. */
  authorsOf: Map<string, Listing[]>;
  everyone: Listing[];
  /** The names of those for whom there is no submission. */
  absent: string[];
}

/** Canvas and Brightspace have sections, Moodle has groups, and Blackboard has merged courses. */
const sectionColumn = /^(Sections?|Group|Child Course ID)$/i;

export function rosterOf(book: Gradebook, results: Result[]): Roster {
  const listings = new Map(
    book.students.map((student) => {
      const { name, handles, lmsId, row } = student;
      const section = book.table.values(row, sectionColumn).find(Boolean);
      return [student, { name, handles: [...handles, lmsId], section }];
    }),
  );
  const { claims } = matchRows(book, results);
  const claimed = new Set(claims.map(({ student }) => student));
  return {
    authorsOf: new Map(
      [...groupBy(claims, ({ result }) => result.submission)].map(([submission, own]) => [
        submission,
        own.map(({ student }) => listings.get(student) as Listing),
      ]),
    ),
    everyone: [...listings.values()],
    absent: book.students
      .filter((student) => !claimed.has(student) && !/^(EX|Exempt|N\/A)$/i.test(student.cell.value))
      .map(({ name, lmsId }) => name || lmsId),
  };
}
