// An --out folder belongs to one assignment. Its marks, excuses and extensions must never be applied to
// another.

import { GraderError } from "@goldleaf/base";
import type { MarkingScheme } from "#model";
import type { CheckDigests, StoredClass } from "./stored-class.ts";

/** An assignment is known by its name and title. Those may change only in a run that changes no check. */
export function requireSameAssignment(
  earlier: StoredClass | undefined,
  { name, title, groups }: MarkingScheme,
  digests: CheckDigests,
  out: string,
): void {
  const [was] = earlier?.results ?? [];
  if (was === undefined || (was.assignment === name && was.title === title)) return;
  const unchanged = groups
    .filter(({ isGraded, isManual, points }) => isGraded && !isManual && points > 0)
    .map((group) => digests.get(group.name) === earlier?.checkDigests.get(group.name));
  if (!unchanged.includes(false) && (was.assignment === name || unchanged.length > 0)) return;
  const [then, now] =
    was.assignment === name ? [`"${was.title}"`, `"${title}"`] : [was.assignment, name];
  throw new GraderError(
    `${out} holds the grades of ${then}, and this assignment is ${now}. Give another folder as --out.\nIf you only renamed it, restore its earlier name and title, grade once, and then rename it.`,
  );
}
