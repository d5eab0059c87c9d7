// Turns the automatic results into final ones, from marks.csv, marking.json and the times of the submissions.

import { digest } from "@goldleaf/base";
import { highestScore, type Marks, type Result, type Warning } from "#model";
import { rubricMark, withFinalScore } from "#score";
import { withVerdicts } from "./answers.ts";
import {
  type AssignedMarking,
  isOnEarlierSubmission,
  revertedCells,
  rubricOf,
} from "./assign-marking.ts";
import type { AssignedMarks } from "./assign-marks.ts";
import { earlierPointsOf } from "./changed-points.ts";
import { latenessOf } from "./lateness.ts";
import { hasMarks, type Marking } from "./marking-file.ts";
import { manualGroups } from "./marks-cells.ts";
import { otherChecksFinder } from "./one-set-of-checks.ts";
import { placeNow } from "./source-lines.ts";
import { gradedGroups, type StoredClass, type StoredResult } from "./stored-class.ts";
import { writtenForCases } from "./written-for-cases.ts";

/** Everything that staff have entered in marks.csv and marking.json, matched to the results. */
export interface Entered {
  rows: AssignedMarks;
  marking: Marking;
  entries: AssignedMarking;
}

/** Changes when anything is entered that publishing would show. */
export const digestOfMarks = ({
  rows,
  marking: { rubric, starts, answers, students },
}: Entered): string =>
  digest(
    rows.bytes,
    JSON.stringify([rubric, starts, answers]),
    JSON.stringify(
      students
        .filter(hasMarks)
        .map(({ submission, full, items, comments }) => [
          submission,
          full,
          items.map(({ id }) => id),
          comments.map(({ text, place }) => [text, place]),
        ]),
    ),
  );

export interface FinalResult extends Result {
  /** The assignment has a late policy, but the time of this submission is missing or cannot be read. */
  isUntimed?: boolean;
}

/** Returns the function that gives a stored result's final form. Publishing and the marking page share it. */
export function finalResults(
  stored: StoredClass,
  { rows, marking, entries }: Entered,
  readBytes: (id: string) => Buffer,
): (result: StoredResult) => FinalResult {
  const { scheme } = stored;
  const manual = manualGroups(gradedGroups(scheme));
  const isPartOfWhole = scheme.groups.some(({ isGraded, points }) => !isGraded && points > 0);
  const onOtherChecks = otherChecksFinder(stored);
  const refused = withVerdicts(stored.questions, marking.answers).flatMap(
    ({ question, verdict }) =>
      verdict === "illegal" || verdict === "solution-wrong" ? question : [],
  );

  return (result) => {
    const entered = rows.marksOf.get(result) as Marks;
    const entry = entries.entryOf.get(result);
    // A filled cell wins over the rubric, whose items are then not shown.
    const points = new Map(entered.points);
    const rubrics = new Map(
      manual.flatMap((group) => {
        const rubric = points.has(group.name) ? undefined : rubricOf(entry, group, marking);
        if (rubric) points.set(group.name, rubricMark(rubric, group.points));
        return rubric ? [[group.name, rubric] as const] : [];
      }),
    );
    const marks = { ...entered, points, override: isPartOfWhole ? undefined : entered.override };
    const isExempt = marks.excused || marks.override !== undefined;
    const lateness = scheme.late && !isExempt ? latenessOf(result, marks, scheme.late) : undefined;
    const final = withFinalScore(result, manual, marks, lateness?.late);
    const differing = onOtherChecks(result);
    const warnings: (Warning | false)[] = [
      ...(rows.warningsOf.get(result) ?? []),
      isOnEarlierSubmission(entry, result) && { kind: "earlier-marks" },
      entries.withOtherEntries.has(result) && { kind: "other-partners" },
      ...revertedCells(entry, rows.rowOf.get(result)).map(
        ({ column, value }): Warning => ({ kind: "reverted-cell", column, value }),
      ),
      ...manual.map((group): Warning | false => {
        const was = earlierPointsOf(entry, group, entered.points.get(group.name), marking);
        return (
          was !== undefined && { kind: "other-points", group: group.name, was, now: group.points }
        );
      }),
      ...warningsAboutMarks(final, marks),
      ...(lateness?.warnings ?? []),
      writtenForCases(result.caseEvidence, refused) ?? false,
      result.isDraft === true && !marks.excused && { kind: "draft" },
      differing.length > 0 && { kind: "other-checks", groups: differing },
      marks.override !== entered.override && { kind: "override-under-group" },
    ];

    return {
      ...final,
      groups: final.groups.map((group) =>
        rubrics.has(group.name) ? { ...group, rubric: rubrics.get(group.name) } : group,
      ),
      comments: entry?.comments.map(({ text, place }) => ({
        text,
        place: place && placeNow(place, result.files ?? [], readBytes),
      })),
      warnings: warnings.filter((warning) => warning !== false),
      isUntimed: lateness?.isUnknown,
    };
  };
}

function warningsAboutMarks(final: Result, { override, adjust = 0, excused }: Marks): Warning[] {
  if (excused) return override === undefined ? [] : [{ kind: "override-while-excused" }];
  const bonus = final.groups.reduce((sum, group) => sum + (group.bonus ?? 0), 0);
  const most = highestScore({ ...final, bonus });
  const [column, value] = override === undefined ? ["adjust", adjust] : ["override", override];
  const warnings: Warning[] = [];
  if (Math.abs(value) > most) warnings.push({ kind: "too-large", column, value, most });
  if (override !== undefined && adjust !== 0) warnings.push({ kind: "adjust-with-override" });
  return warnings;
}
