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
    .filter((one) => timeOf(one) !== undefined)
    .sort((a, b) => timeOf(a) - timeOf(b));
  const keysOf = (one: Submission) => (one.people ?? []).map((person) => personKey(one, person));
  const latest = new Map(timed.flatMap((one) => keysOf(one).map((key) => [key, one])));
  latest.delete(undefined);

  const replaced = new Map<Submission, Set<Submission>>();
  const kept = all.flatMap((one) => {
    const people = one.people?.filter((person) => {
      const later = latest.get(personKey(one, person));
      if (later === undefined || !(timeOf(later) > timeOf(one))) return true;
      replaced.set(later, (replaced.get(later) ?? new Set()).add(one));
      return false;
    });
    return one.people?.length && people?.length === 0 ? [] : [{ one, people }];
  });
  return kept.map(({ one, people }) => ({
    ...one,
    people,
    replaced: [...(replaced.get(one) ?? [])],
    load(notes: Note[]) {
      for (const { name } of replaced.get(one) ?? [])
        notes.push({ text: `This submission counts in place of the earlier ${name}` });
      return one.load(notes);
    },
  }));
}
