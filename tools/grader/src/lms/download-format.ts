// What the downloads of learning systems have in common.

import { count, instantOf } from "@goldleaf/base";
import type { Item } from "#intake";
import type { Assignment, Note, Submission } from "#model";

export interface DownloadFormat {
  /** Whether a file or a folder is named as this system names a student's work. */
  isEntry(name: string): boolean;
  /**
   * Splits `items` into submissions and items that belong to none. Returns undefined if the download is
   * not from this system.
   */
  read(
    items: Item[],
    assignment: Assignment,
    /** The system's own ids of the students, where a gradebook gives them. */
    roster: Set<string>,
  ): Promise<{ submissions: Submission[]; others: Item[] } | undefined>;
}

export interface SubmissionAttempt {
  time: string;
  items: Item[];
}

/** Chooses a student's latest attempt that has any files, and makes notes about the other attempts. */
export function lastAttempt<T extends SubmissionAttempt>(
  all: T[],
): { attempt: T; earlier: T[]; notes: Note[] } {
  const byTime = all.toSorted((a, b) => (instantOf(a.time) ?? 0) - (instantOf(b.time) ?? 0));
  const attempt = byTime.findLast(({ items }) => items.length > 0) ?? (byTime.at(-1) as T);
  if (all.length === 1) return { attempt, earlier: [], notes: [] };

  const text = `Of ${count(all.length, "submission")}, graded the one of ${attempt.time.replace("T", " ")}`;
  const namesIn = ({ items }: SubmissionAttempt) => items.map(({ name }) => name);
  const lacking = [...new Set(all.flatMap(namesIn))].filter(
    (name) => !namesIn(attempt).includes(name),
  );
  const concerns = [
    ...(all.some(({ time }) => instantOf(time) === undefined)
      ? ["their order could not be read"]
      : []),
    ...(attempt === byTime.at(-1) ? [] : ["a later one has no file"]),
    ...(lacking.length > 0 ? [`only an earlier one has ${lacking.join(", ")}`] : []),
  ];
  return {
    attempt,
    earlier: byTime.slice(0, byTime.indexOf(attempt)),
    notes: [{ text: [text, ...concerns].join("; "), needsAttention: concerns.length > 0 }],
  };
}
