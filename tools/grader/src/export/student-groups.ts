// The groups of the students' copy.

import { insidePath } from "#assignment";
import type { KnownCheck, PreparedGroup } from "#checks";
import type { Assignment } from "#model";
import { twoDecimals } from "#score";

/** Where the group's files lie in the copy. */
export function folderOf({ group, studentPart }: PreparedGroup, assignment: Assignment) {
  if (group.provide) return insidePath(assignment, group.provide.dir);
  return studentPart?.files.size ? `tests-${assignment.groups.indexOf(group) + 1}` : undefined;
}

export function groupKeys(prepared: PreparedGroup, assignment: Assignment) {
  const { source, comparison } = prepared.group;
  return {
    ...source.keys,
    ...prepared.studentKeys,
    ...pointsOfPart(prepared),
    ...(source.casesDir && { cases: insidePath(assignment, source.casesDir) }),
    ...(source.borrowed && { [source.kind]: insidePath(assignment, source.borrowed.dir) }),
    compare: source.needs.run && comparison.isModeWritten ? comparison.mode : undefined,
    provide: folderOf(prepared, assignment),
  };
}

/** The remaining tests keep the points that they are worth in the whole group. */
function pointsOfPart({ group, checks, studentPart }: PreparedGroup) {
  const kept = checks.filter(({ name }) => studentPart?.checks.includes(name) ?? true);
  if (kept.length === checks.length) return {};
  const weightOf = (some: KnownCheck[]) => some.reduce((sum, { weight }) => sum + weight, 0);
  return {
    points: twoDecimals((group.points * weightOf(kept)) / (weightOf(checks) || 1)),
    weights: group.weights && Object.fromEntries(kept.map(({ name, weight }) => [name, weight])),
  };
}
