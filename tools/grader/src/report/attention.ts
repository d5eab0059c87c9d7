import type { Result } from "#model";
import { describeMissingFile, headingOf } from "./wording/describe-cause.ts";
import { describeUnearned } from "./wording/describe-unearned.ts";
import { describeWarning } from "./wording/describe-warning.ts";
import { firstErrorOf } from "./wording/first-error.ts";
import { missingBehindZero } from "./wording/scores.ts";

/** What is wrong with the submission itself, and must be read before anything else. */
export function urgentNotes(result: Result): string[] {
  const notes = result.notes.filter((note) => note.needsAttention).map(({ text }) => text);
  const missing = missingBehindZero(result);
  const isExplained = result.notes.some(({ explains }) => explains === missing?.name);
  return missing && !isExplained ? [...notes, describeMissingFile(missing)] : notes;
}

/** Why a person should look at this result, a sentence each. */
export function attentionOf(result: Result): string[] {
  const explanations = explanationsOf(result);
  const isExplained = explanations.length > (result.warnings?.length ?? 0);
  return result.neverRan && !isExplained
    ? [`None of the submitted code ran: ${firstErrorOf(result)}`, ...explanations]
    : explanations;
}

/** The sentences of `attentionOf`, except the one which says that the code never ran. */
export function explanationsOf(result: Result): string[] {
  const { checks, stopped, nothingToGrade, warnings = [] } = result;
  const isUnreadable =
    stopped?.status === "bad-submission" || (nothingToGrade && !missingBehindZero(result));
  const ungraded = isUnreadable
    ? stopped
    : checks.find(({ status, counts }) => status === "error" && counts);
  return [
    ...(ungraded ? [headingOf(ungraded)] : []),
    ...urgentNotes(result),
    ...describeUnearned(checks),
    ...warnings.map(describeWarning),
  ];
}
