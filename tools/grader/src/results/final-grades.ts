// Turns the automatic results into final ones, from marks.csv and the times of the hand-ins.

import { systemOf } from "#lms";
import type { Adjustment, Marks, Result } from "#model";
import { withFinalScore } from "#score";
import type { AssignedMarks } from "./assign-marks.ts";
import { latenessOf } from "./lateness.ts";
import { manualGroups } from "./marks-cells.ts";
import { otherChecksFinder } from "./one-set-of-checks.ts";
import { gradedGroups, type StoredClass } from "./stored-class.ts";

/** This is pure. `untimed` are the results whose lateness is not known. */
export function applyMarksAndLateness(stored: StoredClass, assigned: AssignedMarks) {
  const { scheme } = stored;
  const manual = manualGroups(gradedGroups(scheme));
  const isPartOfWhole = scheme.groups.some(({ isGraded, points }) => !isGraded && points > 0);
  const onOtherChecks = otherChecksFinder(stored);
  const untimed: Result[] = [];
  const results = stored.results.map((result): Result => {
    const entered = assigned.marksOf.get(result) as Marks;
    const marks = isPartOfWhole ? { ...entered, override: undefined } : entered;
    const found = scheme.late && latenessOf(result, marks, scheme.late);
    const late = found === "unknown" ? undefined : found;
    const warnings = [
      ...(assigned.warningsOf.get(result) ?? []),
      ...doubtsAboutMarks(result, marks, late),
    ];
    const differing = onOtherChecks(result);
    if (differing.length > 0)
      warnings.push(
        `It was graded before the checks of ${differing.join(", ")} were changed; grade the whole class again, without --add`,
      );
    if (marks.override !== entered.override)
      warnings.push(
        "Its override in marks.csv is for the whole assignment, so it is not applied under --group",
      );
    if (found === "unknown") untimed.push(result);
    if (found === "unknown" && result.submittedAt !== undefined)
      warnings.push(
        `Its time, "${result.submittedAt}", could not be read, so no lateness is charged; fill in days_late`,
      );
    return { ...withFinalScore(result, manual, marks, late), warnings };
  });
  return { results, untimed };
}

function doubtsAboutMarks(result: Result, marks: Marks, late: Adjustment["late"]): string[] {
  if (marks.override !== undefined)
    return marks.adjust
      ? ["Its override in marks.csv is the score, so its adjust counts for nothing"]
      : [];
  const system = systemOf(result);
  if (late?.by === "staff" && system?.deductsLateness && result.late)
    return [
      `${system.title} calls it late too; if its late policy is on, empty days_late, or the student pays twice`,
    ];
  if (late?.by === "time" && result.late === false && marks.extensionDays === undefined)
    return [
      "It is charged as late, but the learning system does not call it so; if it has an extension there, fill in extension_days",
    ];
  return [];
}
