import type { Tree } from "@goldleaf/base";
import type { Program } from "#build";
import type { Assignment, Group } from "#model";

/** The files that are the student's to mend, which the provided ones are not. */
export const ownSource = ({ recipe }: Program, { submission }: Assignment, group?: Group): Tree =>
  new Map(
    [...recipe.source].filter(
      ([path]) => !submission.provide?.tree.has(path) && !group?.provide?.tree.has(path),
    ),
  );
