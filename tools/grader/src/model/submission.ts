import type { Tree } from "@goldleaf/base";

export interface Submission extends Origin {
  name: string;
  /** Reads the files, and adds a note for every repair. Throws BadSubmission. */
  load(notes: Note[]): Promise<Tree>;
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
  /** The path, less its ending, under which the learning system takes a feedback file back. */
  feedbackPath?: string;
}

export interface Person {
  name?: string;
  id?: string;
  email?: string;
}

/** Something that was repaired or passed over on the way in. */
export interface Note {
  text: string;
  /** Staff should look at this submission. */
  needsAttention?: boolean;
  /** The folder within the hand-in that was graded, and whether that lies in an archive. */
  root?: { path: string; isPacked: boolean };
  /** The missing file that it is about. */
  explains?: string;
}
