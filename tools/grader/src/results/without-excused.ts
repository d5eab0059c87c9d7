import type { Bug, Result } from "#model";

/** Removes excused students from the common bugs, because they are left out of every statistic. */
export function withoutExcused(
  bugs: Bug[] | undefined,
  results: Pick<Result, "submission" | "excused">[],
) {
  const excused = new Set(
    results.filter((result) => result.excused).map(({ submission }) => submission),
  );
  return bugs
    ?.map((bug) => ({ ...bug, submissions: bug.submissions.filter((name) => !excused.has(name)) }))
    .filter(({ submissions }) => submissions.length > 0)
    .sort((a, b) => b.submissions.length - a.submissions.length);
}
