// A graded class as it is kept under OUT/.goldleaf/. It holds all that publishing needs.

import type { Files } from "@goldleaf/base";
import type {
  Assignment,
  CaseEvidence,
  ChangesAtOnce,
  Check,
  Group,
  GroupScore,
  MarkingScheme,
  Report,
  Result,
  SchemeGroup,
} from "#model";

export interface StoredClass
  extends Omit<
    Report,
    | "results"
    | "changes"
    | "changesSinceRelease"
    | "history"
    | "handles"
    | "absent"
    | "noted"
    | "varied"
    | "chosen"
  > {
  scheme: MarkingScheme;
  /** The results before marks, lateness and adjustments. */
  results: StoredResult[];
  /** What the checks were at the latest grading. */
  checkDigests: CheckDigests;
  /** Files of the --out folder that no mark can change, such as similarity.html, by their paths. */
  fixedFiles: Files;
  /** The files that students were given to start from, by their paths. */
  starter?: Files;
}

/** Warnings and comments come from the marks, so they are made anew at each publishing. */
export interface StoredResult extends Omit<Result, "warnings" | "comments"> {
  /** The files as they were graded. Absent if they could not be read, or an earlier release graded them. */
  files?: StoredFile[];
  /** The files as they came, where a repair has changed them. */
  givenFiles?: StoredFile[];
  /** What the checks were when this one was graded. Absent if an earlier release graded it. */
  checkDigests?: CheckDigests;
  /** The note that the student gets if staff say yes to the question of this name. */
  heldNotes?: { question: string; check: Check }[];
  caseEvidence?: CaseEvidence;
  /** It came by --add. */
  isAdded?: boolean;
  /**
   * The `handIn` of each submission that this one replaced. Absent if an earlier release did not record
   * them.
   */
  replaced?: string[];
  /** The time of the submission that this added one replaced. A worksheet with that time is out of date. */
  replacedAt?: string;
}

/** By the groups' names. Two digests are equal if the group had the same cases, tests and rules. */
export type CheckDigests = Map<string, string>;

export interface StoredFile {
  path: string;
  /** The name of its bytes in the store. */
  id: string;
  executable?: boolean;
}

/** As much of a published result as is needed to say, the next time, what has changed. */
export interface PublishedResult
  extends Pick<
    Result,
    | "submission"
    | "source"
    | "people"
    | "handIn"
    | "score"
    | "automatic"
    | "excused"
    | "adjustments"
  > {
  groups: Pick<GroupScore, "name" | "score">[];
  checks: Pick<Check, "group" | "name" | "status">[];
}

export function asPublished(result: PublishedResult): PublishedResult {
  const { submission, source, people, handIn, score, automatic, excused, adjustments } = result;
  return {
    ...{ submission, source, people, handIn, score, automatic, excused, adjustments },
    groups: result.groups.map(({ name, score }) => ({ name, score })),
    checks: result.checks.map(({ group, name, status }) => ({ group, name, status })),
  };
}

/** How a class was last published, which the marking page repeats. */
export interface PublishOptions {
  release?: boolean;
  keepGrades?: boolean;
  gradebook?: GradebookCopy;
  /** The last gradebook that was given, if this publishing had none. */
  earlierGradebook?: GradebookCopy;
  /** The digest of the marks that were published. */
  marks?: string;
}

interface GradebookCopy {
  name: string;
  column: string;
  base64: string;
}

/** `from` is the digest of the scores that were published before these changes. */
export type StoredChanges = ChangesAtOnce & { from?: string };

export const schemeOf = (
  { name, title, late, groups }: Assignment,
  graded: Group[],
): MarkingScheme => ({
  name,
  title,
  late,
  groups: groups.map((group) => ({
    name: group.name,
    points: group.points,
    bonus: group.bonus,
    hidden: group.hidden,
    isManual: group.source.needs.byHand === true,
    isGraded: graded.includes(group),
  })),
});

export const gradedGroups = ({ groups }: MarkingScheme): SchemeGroup[] =>
  groups.filter(({ isGraded }) => isGraded);
