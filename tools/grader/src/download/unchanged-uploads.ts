// Detects uploads that changed nothing, since one could make a student late for work that was submitted
// on time.

import { submissionDigest } from "#intake";
import type { Assignment, Submission } from "#model";

/**
 * Records the time of each earlier submission with the same files as another possible time for this
 * one.
 */
export async function withUnchangedUploads(
  { replaced = [], ...submission }: Submission,
  { late }: Assignment,
): Promise<Submission> {
  if (late === undefined || replaced.length === 0) return submission;
  const present = await filesDigest(submission);
  const times: string[] = [];
  for (const earlier of replaced)
    if (earlier.submittedAt && present && (await filesDigest(earlier)) === present)
      times.push(earlier.submittedAt);
  const [at] = times.sort();
  return at === undefined ? submission : { ...submission, otherTimes: [sameFilesAt(at)] };
}

export const sameFilesAt = (at: string) => ({
  at,
  why: `The same files were submitted at ${at.replace("T", " ")}`,
});

/** Gives undefined if the submission's files cannot be read. */
const filesDigest = ({ load }: Pick<Submission, "load">) =>
  load([]).then(submissionDigest, () => undefined);
