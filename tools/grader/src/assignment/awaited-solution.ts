import { shown } from "@goldleaf/base";
import { quote } from "shlex";
import type { Assignment, Group } from "#model";

export const needsSolution = ({ source: { needs } }: Group, { reference }: Assignment): boolean =>
  Boolean(needs.solution || (needs.reference && reference === undefined));

/** Reports a mistake if the solution's folder is empty and some group cannot be graded without it. */
export function awaitedSolutionMistakes(assignment: Assignment): string[] {
  const { awaitedSolution, groups } = assignment;
  const waiting = groups.filter((group) => needsSolution(group, assignment));
  if (awaitedSolution === undefined || waiting.length === 0) return [];
  const others = groups
    .filter((group) => !waiting.includes(group))
    .map(({ name }) => `--group ${quote(name)}`);
  const meanwhile = others.length > 0 ? ` Until then, ${others.join(" ")} grades the rest.` : "";
  return [
    `${shown(awaitedSolution)} is empty. Put your solution there, as a student would submit it: Goldleaf runs it to find the tests in ${waiting.map(({ name }) => name).join(", ")}.${meanwhile}`,
  ];
}
