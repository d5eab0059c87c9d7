// `--similarity`: compares the files of a class as they were handed in.

import { studentKeys } from "#intake";
import type { Assignment, Result } from "#model";
import { displayName, renderSimilarity } from "#report";
import { ClassComparison, loadParsers } from "#similarity";
import type { GradedSubmission } from "./grade-submission.ts";

export async function similarityStudy({ title, starter, submission, groups }: Assignment) {
  await loadParsers();
  const given = [starter, submission.provide, ...groups.map(({ provide }) => provide)];
  const comparison = new ClassComparison(given.flatMap((folder) => folder?.tree ?? []));
  return {
    // `ann (2)` is a second hand-in under the name `ann`.
    add({ result, files }: GradedSubmission): void {
      const { submission: name } = result;
      if (files)
        comparison.add(name, studentKeys(result, name.replace(/ \(\d+\)$/, "")), files.given);
    },

    conclude(results: Result[]) {
      const found = comparison.conclude();
      const names = new Map(results.map((result) => [result.submission, displayName(result)]));
      return {
        similar: found.pairs.map(({ submissions, similarity }) => ({ submissions, similarity })),
        page: renderSimilarity(found, title, (name) => names.get(name) ?? name),
      };
    },
  };
}
