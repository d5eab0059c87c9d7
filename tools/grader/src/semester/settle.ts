// Turns the automatic results into final ones, from marks.csv and the times of the hand-ins.
import type { Assignment, Group } from "../model/assignment.ts";
import type { Adjustment, Marks } from "../model/marks.ts";
import type { Result } from "../model/report.ts";
import { withFinalScore } from "../score/final-score.ts";
import { latenessOf } from "../score/lateness.ts";
import type { AssignedMarks } from "./assign-marks.ts";
import { manualGroups } from "./marks-cells.ts";
import { sameStudentIn } from "./same-student.ts";

/** Moodle's times come with its worksheet, which a later run may be without. */
export function withKnownTimes(results: Result[], earlier: Result[]): Result[] {
  const before = sameStudentIn(earlier);
  return results.map((result) => {
    const old = before(result).find(({ handIn }) => handIn === result.handIn);
    if (result.submittedAt !== undefined || old?.source !== "moodle") return result;
    return { ...result, submittedAt: old.submittedAt, late: old.late };
  });
}

/** `groups` are those that were graded. `untimed` are the results whose lateness is not known. */
export function settle(
  results: Result[],
  assigned: AssignedMarks,
  groups: Group[],
  assignment: Assignment,
) {
  const untimed: Result[] = [];
  const settled = results.map((result): Result => {
    const marks = assigned.marksOf.get(result) as Marks;
    const found = assignment.late && latenessOf(result, marks, assignment.late);
    const late = found === "unknown" ? undefined : found;
    const warnings = [
      ...(assigned.warningsOf.get(result) ?? []),
      ...doubtsAbout(result, marks, late),
    ];
    if (found === "unknown") untimed.push(result);
    if (found === "unknown" && result.submittedAt !== undefined)
      warnings.push(
        `Its time, "${result.submittedAt}", could not be read, so no lateness is charged; fill in days_late`,
      );
    return { ...withFinalScore(result, manualGroups(groups), marks, late), warnings };
  });
  return { results: settled, untimed };
}

function doubtsAbout(result: Result, marks: Marks, late: Adjustment["late"]): string[] {
  if (marks.override !== undefined)
    return marks.adjust
      ? ["Its override in marks.csv is the score, so its adjust counts for nothing"]
      : [];
  if (late?.by === "staff" && result.source === "canvas" && result.late)
    return [
      "Canvas calls it late too; if its late policy is on, empty days_late, or the student pays twice",
    ];
  if (late?.by === "time" && result.late === false && marks.extensionDays === undefined)
    return [
      "It is charged as late, but the learning system does not call it so; if it has an extension there, fill in extension_days",
    ];
  return [];
}
