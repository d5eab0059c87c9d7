import { GraderError } from "@goldleaf/base";
import { awaitedSolutionMistakes, loadAssignment, selectGroups, unknownGroups } from "#assignment";
import { goldenMistakes } from "#compare";
import { vocabulary } from "#kinds";
import type { Assignment } from "#model";

const maxListed = 30;

/** An assignment whose groups named in `groupNames` can be graded. It throws all mistakes at once. */
export function openAssignment(dir: string, groupNames: string[] = []): Assignment {
  const { assignment, mistakes } = loadAssignment(dir, vocabulary);
  const unknown = mistakes.length > 0 ? [] : unknownGroups([assignment], groupNames);
  const groups = selectGroups(assignment, groupNames);
  refuse([
    ...mistakes,
    ...unknown,
    ...goldenMistakes({ ...assignment, groups }),
    ...awaitedSolutionMistakes({ ...assignment, groups }),
  ]);
  return assignment;
}

export function refuse(mistakes: string[]): void {
  if (mistakes.length === 0) return;
  const rest = mistakes.length - maxListed;
  const more = rest > 0 ? [`(and ${rest} more)`] : [];
  throw new GraderError([...mistakes.slice(0, maxListed), ...more].join("\n"));
}
