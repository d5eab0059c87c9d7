import type { Tree } from "@goldleaf/base";

export interface Submission extends Origin {
  name: string;
  /** Reads the files, and adds a note for every repair. Throws BadSubmission. */
  load(notes: Note[]): Promise<Tree>;
  /** The same student's earlier submissions in the download, which this one replaces. */
  replaced?: Pick<Submission, "submittedAt" | "load">[];
}

/** What a download says about a submission. */
export interface Origin {
  /** The name of the learning system that it was downloaded from. */
  source?: string;
  people?: Person[];
  /** Whether the learning system calls it late. */
  late?: boolean;
  /** In ISO 8601, with no zone if the download has none. One that cannot be read stays as written. */
  submittedAt?: string;
  /** The time is that of a commit, which the student's own clock gave. */
  isCommitTime?: boolean;
  /** Other possible times of submission. Staff are told if one would change the number of late days. */
  otherTimes?: OtherTime[];
  /** The due time that the learning system has granted this student, written as `submittedAt` is. */
  extendedTo?: string;
  /** The learning system says that the student has not submitted it. */
  isDraft?: boolean;
  /** Under --as-of: the time of the first commit that was left out. */
  nextCommitAt?: string;
  /** The path, without its extension, at which the learning system expects the uploaded feedback. */
  feedbackPath?: string;
}

export interface OtherTime {
  at: string;
  /** A sentence for staff, without its full stop. */
  why: string;
}

export interface Person {
  name?: string;
  id?: string;
  email?: string;
}

/** Something that was repaired or skipped in a submission's files. */
export interface Note {
  text: string;
  /** Staff should look at this submission. */
  needsAttention?: boolean;
  /** The folder within the submission that was graded, and whether that lies in an archive. */
  root?: { path: string; isPacked: boolean };
  /** The missing file that it is about. */
  explains?: string;
}
