// The names by which every format refers to checks and to students.
import { cut, groupBy } from "@goldleaf/base";
import type { Check, Result } from "#model";

export const labelOf = ({ group, name }: Pick<Check, "group" | "name">): string =>
  name === group ? name : `${group}/${name}`;

/** The people's names where the download has them, else the submission's. */
export const displayName = ({ people = [], submission }: Result): string =>
  people.flatMap(({ name }) => name ?? []).join(", ") || submission;

/** Returns `displayName`, which adds the submission's name where two would otherwise read the same. */
export function distinctNames(results: Result[]): (result: Result) => string {
  const byName = groupBy(results, displayName);
  return (result) => {
    const name = displayName(result);
    return byName.get(name)?.length === 1 ? name : `${name} (${result.submission})`;
  };
}

/** The submissions' names, as a list for a warning. */
export const submissionNames = (some: { submission: string }[]): string =>
  cut(some.map(({ submission }) => submission).join(", "), 2000);
