// The flag --group.

import { guess } from "@goldleaf/base";
import type { Assignment, Group } from "#model";

/** The groups with these names, or all if there are no names. */
export const selectGroups = ({ groups }: Assignment, names: string[]): Group[] =>
  names.length === 0 ? groups : groups.filter(({ name }) => names.includes(name));

/** Reports each name that no assignment has a group for. */
export function unknownGroups(assignments: Assignment[], names: string[]): string[] {
  const known = assignments.flatMap(({ groups }) => groups.map(({ name }) => name));
  return names
    .filter((name) => !known.includes(name))
    .map((name) => {
      const meant = guess(name, known);
      const advice = meant ? `did you mean "${meant}"?` : `the groups are ${known.join(", ")}`;
      return `there is no group "${name}"; ${advice}`;
    });
}
