import type { Tree } from "@goldleaf/base";
import type { Note } from "#model";
import type { Commands } from "#projects";
import type { GradedRun } from "../graded-run.ts";

/**
 * One version of a submission's files that can be graded, with a note for each difference from what was
 * submitted.
 */
export interface Form extends Layout {
  tree: Tree;
  notes: Note[];
  /** Maps each file that was renamed from the student's path to the required path. */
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
