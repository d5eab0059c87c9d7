// A class that has just been graded takes the place of its folder's earlier one, or is added to it.

import { count, cut } from "@goldleaf/base";
import { type Gradebook, withTimes } from "#lms";
import type { MarkingScheme } from "#model";
import { submissionNames } from "#report";
import { requireSameGroups, withAdded } from "./add.ts";
import { cameByAdd, withEarlierKnown } from "./added-submissions.ts";
import { droppedFrom, droppedPartners } from "./changes.ts";
import { ClassStore, DamagedStore } from "./class-store.ts";
import { readEarlierRelease } from "./earlier-release.ts";
import { withExtensions, withKnownTimes } from "./known-times.ts";
import type { OutFolder } from "./out-folder.ts";
import { sameStudentIn } from "./same-student.ts";
import type { StoredClass } from "./stored-class.ts";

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
      ? withAdded(
          book ? { ...earlier, results: withExtensions(earlier.results, book) } : earlier,
          fresh,
          warn,
        )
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
