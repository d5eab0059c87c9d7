// `grade class --as-of`: the time up to which a clone's commits count.

import { asIso, GraderError, zoneOf } from "@goldleaf/base";
import type { CutOff } from "#download";
import type { LatePolicy, Submission } from "#model";
import { submissionNames } from "#report";
import { deadlineOf, endOf, type MarksFile } from "#results";
import { warn } from "./output.ts";

/** `due` is each student's own deadline, with the grace and their extension in marks.csv. */
export function cutOffFor(asOf: string, late: LatePolicy | undefined, marks: MarksFile): CutOff {
  if (asOf === "due") {
    if (late === undefined)
      throw new GraderError('--as-of due needs "late" in assignment.yaml; or give a time');
    const extensions = new Map(
      marks.rows.flatMap(({ submission, marks: { extensionDays: days } }) =>
        days === undefined ? [] : [[submission.normalize(), days] as const],
      ),
    );
    return (submission) => deadlineOf(late, extensions.get(submission.normalize()));
  }
  const time = asIso(asOf);
  if (time === undefined || (late === undefined && zoneOf(time) === undefined))
    throw new GraderError('--as-of must be "due", or a time such as 2027-02-03T23:59-08:00');
  const until = endOf(time, late ?? { due: time, percentPerDay: 0, graceMinutes: 0 }).toMillis();
  return () => until;
}

/** Throws if --as-of had no clone to act on, and names any submissions that are not clones. */
export function requireClones(submissions: Submission[]): void {
  const others = submissions.filter(({ isCommitTime }) => !isCommitTime);
  if (others.length === submissions.length)
    throw new GraderError("--as-of is for a folder of Git clones, and none of these is one");
  if (others.length > 0)
    warn(
      `--as-of finds no history in these, so their current files are graded: ${submissionNames(others.map(({ name }) => ({ submission: name })))}`,
    );
}
