import type { Program } from "../build/program.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import type { Tree } from "../model/files.ts";

/** The files that are the student's to mend, which the provided ones are not. */
export const ownSource = ({ recipe }: Program, { submission }: Assignment, group?: Group): Tree =>
  new Map(
    [...recipe.source].filter(
      ([path]) => !submission.provide?.tree.has(path) && !group?.provide?.tree.has(path),
    ),
  );
