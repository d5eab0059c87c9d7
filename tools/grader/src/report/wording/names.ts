// The names by which every format refers to checks and to students.
import { cut } from "@goldleaf/base";
import type { Check, Result } from "#model";

export const labelOf = ({ group, name }: Pick<Check, "group" | "name">): string =>
  name === group ? name : `${group}/${name}`;

/** The people's names where the download has them, else the submission's. */
export const displayName = ({ people = [], submission }: Result): string =>
  people.flatMap(({ name }) => name ?? []).join(", ") || submission;

/** The submissions' names, as a list for a warning. */
export const submissionNames = (some: { submission: string }[]): string =>
  cut(some.map(({ submission }) => submission).join(", "), 2000);
