// `--similarity`. It is loaded only when asked for, since its parsers take a while to set up.
import { studentKeys } from "../base/people.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/files.ts";
import type { Result } from "../model/report.ts";
import type { Origin } from "../model/submission.ts";
import { renderSimilarity } from "../report/html/similarity.tsx";
import { displayName } from "../report/shared-text.ts";
import { ClassComparison } from "../similarity/compare-class.ts";

export type SimilarityStudy = ReturnType<typeof similarityStudy>;

export function similarityStudy({ title, starter, submission, groups }: Assignment) {
  const given = [starter, submission.provide, ...groups.map(({ provide }) => provide)];
  const comparison = new ClassComparison(given.flatMap((folder) => folder?.tree ?? []));
  return {
    // `ann (2)` is a second hand-in under the name `ann`.
    onLoaded: (name: string, origin: Origin, files: Tree) =>
      comparison.add(name, studentKeys(origin, name.replace(/ \(\d+\)$/, "")), files),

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
