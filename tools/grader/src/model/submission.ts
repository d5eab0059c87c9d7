import type { Tree } from "./files.ts";

export interface Submission extends Origin {
  name: string;
  /** Reads the files, and adds a note for every repair. Throws BadSubmission. */
  load(notes: Note[]): Promise<Tree>;
}

/** What a download says about a submission. */
export interface Origin {
  source?: "gradescope" | "canvas" | "moodle";
  people?: Person[];
  late?: boolean;
  submittedAt?: string;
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
  /** The missing file that it is about. */
  explains?: string;
}
