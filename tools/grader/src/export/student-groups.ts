// The groups of the students' copy, which has none of the hidden tests.

import { count } from "@goldleaf/base";
import { insidePath } from "#assignment";
import type { KnownCheck, PreparedGroup } from "#checks";
import type { Assignment } from "#model";
import { twoDecimals } from "#score";

/** A hidden test cannot be cut out of its file. So that file goes, with any other group that has it. */
export function withoutHiddenTests(
  prepared: PreparedGroup[],
  drop: (what: string, why: string) => void,
) {
  const secret = prepared.filter(
    ({ checks, studentPart }) =>
      checks.some(({ visibility }) => visibility) ||
      (studentPart?.checks ?? checks).length < checks.length,
  );
  return prepared.filter((one) => {
    const { name, provide } = one.group;
    if (secret.includes(one)) {
      const kept = one.studentPart?.checks.length ?? 0;
      if (kept === 0) return drop(`the group ${name}`, "which has hidden tests");
      drop(
        `${count(one.checks.length - kept, "test")} of the group ${name}`,
        "whose files hold hidden tests",
      );
      return true;
    }
    const isShared = provide && secret.some(({ group }) => group.provide?.dir === provide.dir);
    return !isShared || drop(`the group ${name}`, "whose files hold hidden tests");
  });
}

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

/** The tests that are left are worth what they are in the whole group. */
function pointsOfPart({ group, checks, studentPart }: PreparedGroup) {
  const kept = checks.filter(({ name }) => studentPart?.checks.includes(name) ?? true);
  if (kept.length === checks.length) return {};
  const weightOf = (some: KnownCheck[]) => some.reduce((sum, { weight }) => sum + weight, 0);
  return {
    points: twoDecimals((group.points * weightOf(kept)) / (weightOf(checks) || 1)),
    weights: group.weights && Object.fromEntries(kept.map(({ name, weight }) => [name, weight])),
  };
}
