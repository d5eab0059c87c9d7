// Moodle's times come in a worksheet, which may be older or newer than the files that are graded. This
// decides which of a worksheet's times and extensions to take, and which stored ones to keep.

import { instantOf } from "@goldleaf/base";
import { sameFilesAt } from "#download";
import { type Gradebook, systemOf, withTimes } from "#lms";
import { cameByAdd } from "./added-submissions.ts";
import { sameStudentIn } from "./same-student.ts";
import type { StoredClass, StoredResult } from "./stored-class.ts";

const hasTimesInGradebook = (result: StoredResult) => systemOf(result)?.whereTimesAre !== undefined;

/**
 * Keeps the times and extensions that came with an earlier run's gradebook, since a later run may have
 * an older one or none. It also keeps the earlier time of files that have been submitted again unchanged.
 */
export function withKnownTimes(results: StoredResult[], earlier: StoredResult[]): StoredResult[] {
  const before = sameStudentIn(earlier);
  return results.map((given) => {
    const result = withKnownExtension(given, before(given)[0]);
    const old = before(result).find(({ handIn }) => handIn === result.handIn);
    if (old === undefined) return result;
    const { submittedAt, late, isDraft, otherTimes } = old;
    const [now, then] = [instantOf(result.submittedAt), instantOf(submittedAt)];
    // A worksheet from before the files were added has the time of the submission that they replaced.
    const isOutOfDate =
      result.submittedAt === undefined ||
      result.submittedAt === old.replacedAt ||
      (cameByAdd(old) && (now ?? 0) < (then ?? 0));
    if (isOutOfDate && hasTimesInGradebook(old))
      return { ...result, submittedAt, late, isDraft, otherTimes };
    if (submittedAt === undefined || result.submittedAt === undefined) return result;
    if (result.otherTimes?.length || result.handIn === undefined) return result;
    const kept = otherTimes?.length && !result.isCommitTime ? otherTimes : undefined;
    const isLater = (now ?? 0) > (then ?? 0);
    return { ...result, otherTimes: kept ?? (isLater ? [sameFilesAt(submittedAt)] : undefined) };
  });
}

/** A worksheet from before an extension was granted or lengthened must not undo that, nor call the work late. */
const withKnownExtension = (result: StoredResult, old: StoredResult | undefined): StoredResult =>
  old?.extendedTo && old.extendedTo > (result.extendedTo ?? "") && hasTimesInGradebook(old)
    ? { ...result, extendedTo: old.extendedTo, late: undefined }
    : result;

/** Gives stored results the gradebook's extensions. A result that has no new one stays the same object. */
export function withExtensions(results: StoredResult[], book: Gradebook): StoredResult[] {
  const timed = withTimes(book, results);
  return results.map((result, at) => {
    const { extendedTo, late, submittedAt } = timed[at] ?? result;
    if (!extendedTo || extendedTo <= (result.extendedTo ?? "")) return result;
    return { ...result, extendedTo, late: submittedAt === result.submittedAt ? late : undefined };
  });
}

/**
 * Takes the gradebook's extensions, and its times for the results that have none. Returns the same object
 * if nothing changes.
 */
export function withGradebookTimes(stored: StoredClass, book: Gradebook): StoredClass {
  const timed = withTimes(book, stored.results);
  const results = withExtensions(stored.results, book).map((result, at) => {
    const fresh = timed[at] ?? result;
    const isNews = result.submittedAt === undefined && fresh.submittedAt !== result.replacedAt;
    return isNews && fresh.submittedAt ? withKnownExtension(fresh, result) : result;
  });
  return results.some((result, at) => result !== stored.results[at])
    ? { ...stored, results }
    : stored;
}

/**
 * Removes the time of an added submission if it is that of the `old` one that it replaces, since the
 * worksheet was then downloaded before the new files came.
 */
export function withoutReplacedTime(result: StoredResult, old: StoredResult): StoredResult {
  if (!hasTimesInGradebook(old)) return result;
  if (old.handIn === result.handIn) return { ...result, replacedAt: old.replacedAt };
  const replacedAt = old.submittedAt ?? old.replacedAt;
  const isOutOfDate = result.submittedAt === replacedAt;
  return { ...result, replacedAt, ...(isOutOfDate && { submittedAt: undefined, late: undefined }) };
}
