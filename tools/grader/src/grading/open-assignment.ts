import { loadAssignment } from "../assignment/load.ts";
import { selectGroups, unknownGroups } from "../assignment/select-groups.ts";
import { GraderError } from "../base/errors.ts";
import { vocabulary } from "../checks/kinds.ts";
import { goldenMistakes } from "../compare/golden-mistakes.ts";
import type { Assignment } from "../model/assignment.ts";

const maxListed = 30;

/** An assignment whose groups named in `groupNames` can be graded. It throws all mistakes at once. */
export function openAssignment(dir: string, groupNames: string[] = []): Assignment {
  const { assignment, mistakes } = loadAssignment(dir, vocabulary);
  const unknown = mistakes.length > 0 ? [] : unknownGroups([assignment], groupNames);
  const groups = selectGroups(assignment, groupNames);
  refuse([...mistakes, ...unknown, ...goldenMistakes({ ...assignment, groups })]);
  return assignment;
}

export function refuse(mistakes: string[]): void {
  if (mistakes.length === 0) return;
  const rest = mistakes.length - maxListed;
  const more = rest > 0 ? [`(and ${rest} more)`] : [];
  throw new GraderError([...mistakes.slice(0, maxListed), ...more].join("\n"));
}
