// If a student has several submissions, only the latest is graded.

import { instantOf } from "@goldleaf/base";
import { personKey } from "#intake";
import type { Note, Submission } from "#model";

/**
 * Drops the superseded submissions. A partner with no later submission keeps the earlier one. If there
 * are no times, all are kept.
 */
export function withoutSuperseded(all: Submission[]): Submission[] {
  const timeOf = ({ submittedAt }: Submission) => instantOf(submittedAt) as number;
  const timed = all
    .filter((submission) => timeOf(submission) !== undefined)
    .sort((a, b) => timeOf(a) - timeOf(b));
  const keysOf = (submission: Submission) =>
    (submission.people ?? []).map((person) => personKey(submission, person));
  const latest = new Map(
    timed.flatMap((submission) => keysOf(submission).map((key) => [key, submission])),
  );
  latest.delete(undefined);

  const replaced = new Map<Submission, Set<Submission>>();
  const kept = all.flatMap((submission) => {
    const people = submission.people?.filter((person) => {
      const later = latest.get(personKey(submission, person));
      if (later === undefined || !(timeOf(later) > timeOf(submission))) return true;
      replaced.set(later, (replaced.get(later) ?? new Set()).add(submission));
      return false;
    });
    return submission.people?.length && people?.length === 0 ? [] : [{ submission, people }];
  });
  return kept.map(({ submission, people }) => ({
    ...submission,
    people,
    replaced: [...(replaced.get(submission) ?? [])],
    load(notes: Note[]) {
      for (const { name } of replaced.get(submission) ?? [])
        notes.push({ text: `This submission counts in place of the earlier ${name}` });
      return submission.load(notes);
    },
  }));
}
