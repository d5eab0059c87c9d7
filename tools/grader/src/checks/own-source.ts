import type { Tree } from "@goldleaf/base";
import type { Program } from "#build";
import { isNotebookLoader } from "#languages";
import type { Assignment, Group } from "#model";

/** The files that are the student's to fix, which the provided ones and the loader of a notebook are not. */
export const ownSource = ({ recipe }: Program, { submission }: Assignment, group?: Group): Tree =>
  new Map(
    [...recipe.source].filter(
      ([path, entry]) =>
        !submission.provide?.tree.has(path) &&
        !group?.provide?.tree.has(path) &&
        !isNotebookLoader(path, entry),
    ),
  );
