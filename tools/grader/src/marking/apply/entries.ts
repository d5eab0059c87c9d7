// Changes students' entries in marking.json.

import {
  entryFor,
  type Marking,
  type Signature,
  type StoredResult,
  type StudentMarking,
} from "#results";
import { Refusal } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";

type Change = (entry: StudentMarking, result: StoredResult) => Partial<StudentMarking>;

export function studentOf(id: string, { byId }: Snapshot): StoredResult {
  const result = byId.get(id);
  if (result === undefined) throw new Refusal("this student is no longer in the graded class");
  return result;
}

export function forStudents(ids: string[], now: Snapshot, change: Change): Marking {
  const { marking, entries } = now;
  const replacing = new Map<StudentMarking, StudentMarking>();
  const added: StudentMarking[] = [];
  for (const id of new Set(ids)) {
    const result = studentOf(id, now);
    const old = entries.entryOf.get(result);
    const entry = entryFor(result, old);
    const changed = { ...entry, ...change(entry, result) };
    if (old) replacing.set(old, changed);
    else added.push(changed);
  }
  return {
    ...marking,
    students: [...marking.students.map((old) => replacing.get(old) ?? old), ...added],
  };
}

/** For an edit that a marker makes while this student is open, as opposed to one for a whole common bug. */
export const forStudent = (
  { student, handIn }: { student: string; handIn?: string },
  now: Snapshot,
  change: Change,
): Marking =>
  forStudents([student], now, (entry, result) => ({
    isSeen: true,
    // If a regrade has replaced the submission that the marker was looking at, the mark gets flagged.
    ...(handIn !== result.handIn && { handIn }),
    ...change(entry, result),
  }));

/** Who made the latest of these marks, as the start of a sentence. */
export const whoMade = (marks: (Signature | undefined)[]): string =>
  marks.toSorted((a, b) => (a?.at ?? "").localeCompare(b?.at ?? "")).at(-1)?.by ?? "somebody else";
