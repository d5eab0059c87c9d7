// A decoy is a test with another expected value. No honest program passes both it and the real test.

import { fileEntry, filesOf, groupBy, type Tree } from "@goldleaf/base";
import { encodingOf } from "../cut/encoding.ts";

/** Puts `text` in place of a part of a file's text. */
export interface Edit {
  path: string;
  from: number;
  to: number;
  text: string;
}

export interface Lines {
  path: string;
  first: number;
  last: number;
}

/** Makes a decoy of one test, or of all the rows of one table. */
export interface Change {
  edits: Edit[];
  /** The assertions at which this change should make the solution fail. */
  failsAt: Lines[];
}

const lineStarts = new WeakMap<object, number[]>();

export function linesOf(
  file: { path: string; text: string },
  { from, to }: Pick<Edit, "from" | "to">,
): Lines {
  const starts =
    lineStarts.get(file) ?? [...file.text.matchAll(/\n/g)].map(({ index }) => index + 1);
  lineStarts.set(file, starts);
  const lineAt = (place: number) => starts.findLastIndex((start) => start <= place) + 2;
  return { path: file.path, first: lineAt(from), last: lineAt(Math.max(from, to - 1)) };
}

/** Decodes a file in such a way that the text can be encoded back into the same bytes. */
export const editableText = (bytes: Buffer): string => bytes.toString(encodingOf(bytes));

/**
 * Applies the changes, and returns only the files that they touch. If two edits are at the same place,
 * the first is used.
 */
export function changedFiles(tree: Tree, changes: Change[]): Tree {
  const files = filesOf(tree);
  const byPath = groupBy(
    changes.flatMap(({ edits }) => edits),
    ({ path }) => path,
  );
  return new Map(
    [...byPath].map(([path, edits]) => {
      const bytes = files.get(path) as Buffer;
      const text = editableText(bytes);
      const pieces: string[] = [];
      let done = 0;
      for (const edit of edits.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
        if (edit.from < done) continue;
        pieces.push(text.slice(done, edit.from), edit.text);
        done = edit.to;
      }
      return [path, fileEntry(Buffer.from(pieces.join("") + text.slice(done), encodingOf(bytes)))];
    }),
  );
}
