// A class that has just been graded takes the place of its folder's earlier one, or is added to it.

import { count, cut, instantOf } from "@goldleaf/base";
import { sameFilesAt } from "#download";
import { type Gradebook, systemOf, withTimes } from "#lms";
import type { MarkingScheme } from "#model";
import { submissionNames } from "#report";
import { requireSameGroups, withAdded } from "./add.ts";
import { cameByAdd, withEarlierKnown } from "./added-submissions.ts";
import { droppedFrom, droppedPartners } from "./changes.ts";
import { ClassStore, DamagedStore } from "./class-store.ts";
import { readEarlierRelease } from "./earlier-release.ts";
import type { OutFolder } from "./out-folder.ts";
import { sameStudentIn } from "./same-student.ts";
import type { StoredClass, StoredResult } from "./stored-class.ts";

export interface SaveRequest {
  /** Keep everyone of the earlier class who has no new submission. */
  add?: boolean;
  book?: Gradebook;
  warn(message: string): void;
}

/** The class that the folder holds. A damaged one is an error only if it is needed, to `add` to. */
export function readEarlierClass(out: OutFolder, scheme: MarkingScheme, add = false) {
  try {
    return new ClassStore(out.dir).read() ?? readEarlierRelease(out, scheme);
  } catch (error) {
    if (add || !(error instanceof DamagedStore)) throw error;
    return undefined;
  }
}

/**
 * Returns the class to store. If that loses any of the earlier class, the last report and grades are first
 * copied aside, so the folder must be claimed.
 */
export function classToStore(
  graded: StoredClass,
  out: OutFolder,
  { add, book, warn }: SaveRequest,
): StoredClass {
  const store = new ClassStore(out.dir);
  const earlier = readEarlierClass(out, graded.scheme, add);
  // Another run may have changed the folder since this one began.
  if (add) requireSameGroups(earlier, graded.scheme, out.dir);
  // A newer worksheet says nothing of when the files of an earlier run were submitted.
  const timed = book ? withTimes(book, graded.results) : graded.results;
  const fresh = { ...graded, results: withKnownTimes(timed, earlier?.results ?? []) };
  const whole =
    add && earlier
      ? withAdded(earlier, fresh, warn)
      : { ...fresh, results: withEarlierKnown(fresh.results, earlier?.results ?? []) };

  const losses = earlier
    ? lossesOf(earlier, whole)
    : store.exists
      ? ["the stored class was damaged, and is replaced"]
      : [];
  if (losses.length > 0)
    warn([...losses, `The last report and grades are kept in ${out.keepEarlier()}.`].join("\n"));
  // The results of an earlier release are as that one published them.
  if (earlier && !store.exists) store.writeScores("published", earlier.results);
  return whole;
}

/** What the earlier class has that the new one lacks, a sentence each. */
function lossesOf({ results: before }: StoredClass, { results, scheme }: StoredClass): string[] {
  const students = [
    ...droppedFrom(before, results).map(({ submission }) => submission),
    ...droppedPartners(before, results),
  ];
  const now = sameStudentIn(results);
  const displaced = before.filter(
    (old) => cameByAdd(old) && now(old).some((result) => !cameByAdd(result)),
  );
  const groups = scheme.groups
    .filter(
      ({ name, isGraded }) => !isGraded && before[0]?.groups.some((group) => group.name === name),
    )
    .map(({ name }) => name);
  return [
    students.length > 0 &&
      `${count(students.length, "student")} of the last run left this report: ${cut(students.join(", "), 2000)}\nTo grade a few more and keep the rest, use --add.`,
    displaced.length > 0 &&
      `this download has other files than those that came by --add, and they now count, for: ${submissionNames(displaced)}`,
    groups.length > 0 &&
      `with --group, these groups of the last run left this report: ${groups.join(", ")}\nTo get them back, grade again without --group.`,
  ].filter((text) => text !== false);
}

/**
 * Keeps the times that came with an earlier run's gradebook, since a later run may be without one,
 * and the earlier time of files that have been submitted again unchanged.
 */
function withKnownTimes(results: StoredResult[], earlier: StoredResult[]): StoredResult[] {
  const before = sameStudentIn(earlier);
  return results.map((result) => {
    const old = before(result).find(({ handIn }) => handIn === result.handIn);
    if (old?.submittedAt === undefined) return result;
    const { submittedAt, late, extendedTo, isDraft, otherTimes } = old;
    const asBefore = { ...result, submittedAt, late, extendedTo, isDraft, otherTimes };
    if (result.submittedAt === undefined) return systemOf(old)?.whereTimesAre ? asBefore : result;
    const [now = 0, then = 0] = [instantOf(result.submittedAt), instantOf(submittedAt)];
    // A worksheet from before the files were added has the time of the submission that they replaced.
    if (cameByAdd(old) && systemOf(old)?.whereTimesAre && now < then) return asBefore;
    if (result.otherTimes?.length || result.handIn === undefined) return result;
    const isLater = now > then;
    const kept = otherTimes?.length && !result.isCommitTime ? otherTimes : undefined;
    return { ...result, otherTimes: kept ?? (isLater ? [sameFilesAt(submittedAt)] : undefined) };
  });
}

/**
 * Takes the gradebook's times and extensions. A result keeps a time that differs from the gradebook's, since
 * that one belongs to other files. Returns the same object if nothing changes.
 */
export function withGradebookTimes(stored: StoredClass, book: Gradebook): StoredClass {
  const timed = withTimes(book, stored.results);
  const results = stored.results.map((result, at) => {
    const fresh = timed[at] ?? result;
    if (result.submittedAt === undefined) return fresh;
    const isSameUpload = fresh.submittedAt === result.submittedAt;
    const next = isSameUpload
      ? fresh
      : { ...result, extendedTo: fresh.extendedTo ?? result.extendedTo };
    const hasChanged = (["extendedTo", "late", "isDraft"] as const).some(
      (key) => next[key] !== result[key],
    );
    return hasChanged ? next : result;
  });
  return results.some((result, at) => result !== stored.results[at])
    ? { ...stored, results }
    : stored;
}
