import type { Tree } from "@goldleaf/base";
import type { Program } from "#build";
import { isNotebookLoader } from "#languages";
import type { Assignment, Group } from "#model";

/** The files that the student wrote and can fix. Provided files and a notebook's loader are left out. */
export const ownSource = ({ recipe }: Program, { submission }: Assignment, group?: Group): Tree =>
  new Map(
    [...recipe.source].filter(
      ([path, entry]) =>
        !submission.provide?.tree.has(path) &&
        !group?.provide?.tree.has(path) &&
        !isNotebookLoader(path, entry),
    ),
  );
