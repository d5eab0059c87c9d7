import type { Tree } from "@goldleaf/base";
import type { Note } from "#model";
import type { Commands } from "#projects";
import type { GradedRun } from "../graded-run.ts";

/** One way to grade a submission, with a note for each way in which it differs from what was submitted. */
export interface Form extends Layout {
  tree: Tree;
  notes: Note[];
  /** The wanted path of each of the student's files that was taken for another. */
  renamed?: Map<string, string>;
}

/** A form, with the run of the checks on it. */
export interface Attempt extends Form {
  run: GradedRun;
}

/** How a student's project differs from the solution's. */
export interface Layout {
  /** The student's path for each wanted file that they keep somewhere else. */
  places?: Map<string, string>;
  /** These take the place of the commands that `language` chose for the solution. */
  commands?: Commands;
}
