import type { Result } from "../model/report.ts";
import { missingBehindZero } from "./shared-text.ts";
import { describeMissingFile, headingOf } from "./wording/describe-cause.ts";

/** What is wrong with the hand-in itself, and must be read before anything else. */
export function urgentNotes(result: Result): string[] {
  const notes = result.notes.filter((note) => note.needsAttention).map(({ text }) => text);
  const missing = missingBehindZero(result);
  const isExplained = result.notes.some(({ explains }) => explains === missing?.name);
  return missing && !isExplained ? [...notes, describeMissingFile(missing)] : notes;
}

/** Why a person should look at this result, a sentence each. */
export function attentionOf(result: Result): string[] {
  const ungraded = result.checks.find(
    ({ status, counts, cause }) =>
      status === "bad-submission" ||
      cause?.kind === "empty-submission" ||
      (status === "error" && counts),
  );
  return [...(ungraded ? [headingOf(ungraded)] : []), ...urgentNotes(result)];
}
