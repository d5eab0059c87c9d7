// `--similarity`: compares the files of a class as they were submitted.

import { fileEntry } from "@goldleaf/base";
import { studentKeys } from "#intake";
import type { Assignment } from "#model";
import { renderSimilarity } from "#report";
import type { ClassStore, StoredClass } from "#results";
import { ClassComparison, loadParsers } from "#similarity";

export const withoutSimilarity = (stored: StoredClass): StoredClass => ({
  ...stored,
  similar: undefined,
  fixedFiles: new Map([...stored.fixedFiles].filter(([name]) => name !== "similarity.html")),
});

/** It reads the stored files, so it also covers the submissions that --add did not grade again. */
export async function withSimilarity(
  stored: StoredClass,
  store: ClassStore,
  { title, starter, submission, groups }: Assignment,
): Promise<StoredClass> {
  await loadParsers();
  const given = [starter, submission.provide, ...groups.map(({ provide }) => provide)];
  const comparison = new ClassComparison(given.flatMap((folder) => folder?.tree ?? []));
  for (const result of stored.results) {
    const files = result.givenFiles ?? result.files;
    if (files === undefined) continue;
    // `ann (2)` is a second submission under the name `ann`.
    const people = studentKeys(result, result.submission.replace(/ \(\d+\)$/, ""));
    const tree = new Map(files.map(({ path, id }) => [path, fileEntry(store.readBytes(id))]));
    comparison.add(result.submission, people, tree);
  }
  const found = comparison.conclude();
  const page = Buffer.from(renderSimilarity(found, title, stored.results));
  return {
    ...stored,
    similar: found.pairs.map(({ submissions, similarity }) => ({ submissions, similarity })),
    fixedFiles: new Map([...stored.fixedFiles, ["similarity.html", page]]),
  };
}
