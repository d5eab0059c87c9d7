// Keeps a mark that was given through a common bug under that bug, when the bug's id has changed.

import { type Bug, shareFailure } from "#model";
import {
  assignMarking,
  idInVersion1,
  type Marking,
  type StoredClass,
  type StudentMarking,
} from "#results";

/**
 * A regrade gives a bug a new id if its students now fail in another way, and earlier releases used ids
 * of another form. Such a mark moves to the bug on the same failure that its own student is listed under.
 */
export function followBugs(marking: Marking, { bugs = [], results }: StoredClass): Marking {
  const ids = new Set(bugs.map(({ id }) => id));
  const isSuccessorOf = (id: string) => (bug: Bug) =>
    shareFailure(bug.id, id) || idInVersion1(bug) === id;

  function followed(entry: StudentMarking, submission: string): StudentMarking {
    const follow = <Mark extends { bug?: string }>(mark: Mark): Mark => {
      if (mark.bug === undefined || ids.has(mark.bug)) return mark;
      const own = bugs.filter(({ submissions }) => submissions.includes(submission));
      return { ...mark, bug: own.find(isSuccessorOf(mark.bug))?.id ?? mark.bug };
    };
    return { ...entry, items: entry.items.map(follow), comments: entry.comments.map(follow) };
  }

  const { entryOf } = assignMarking(marking, results);
  const changed = new Map(
    [...entryOf].map(([{ submission }, entry]) => [entry, followed(entry, submission)]),
  );
  return { ...marking, students: marking.students.map((entry) => changed.get(entry) ?? entry) };
}
