// Turns the automatic results into final ones, from marks.csv, marking.json and the times of the hand-ins.

import { count } from "@goldleaf/base";
import { highestScore, type Marks, type Result } from "#model";
import { rubricMark, withFinalScore } from "#score";
import {
  type AssignedMarking,
  describeReverted,
  isOnEarlierHandIn,
  revertedCells,
  rubricOf,
} from "./assign-marking.ts";
import type { AssignedMarks } from "./assign-marks.ts";
import { latenessOf } from "./lateness.ts";
import type { Marking } from "./marking-file.ts";
import { manualGroups } from "./marks-cells.ts";
import { otherChecksFinder } from "./one-set-of-checks.ts";
import { placeNow } from "./source-lines.ts";
import { gradedGroups, type StoredClass, type StoredResult } from "./stored-class.ts";

/** All that people have entered, and whose it is. */
export interface Entered {
  rows: AssignedMarks;
  marking: Marking;
  entries: AssignedMarking;
}

export interface FinalResult extends Result {
  /** Lateness is charged, but no time is known for it. */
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
    const warnings = [
      ...(rows.warningsOf.get(result) ?? []),
      isOnEarlierHandIn(entry, result) &&
        "It was marked on an earlier hand-in, and those marks still apply; check them in `grade mark`",
      entries.withOtherEntries.has(result) &&
        "One of these students was marked with other partners, and those marks are not applied here",
      ...revertedCells(entry, rows.rowOf.get(result)).map(describeReverted),
      ...doubtsAboutMarks(final, marks),
      ...(lateness?.doubts ?? []),
      result.isDraft &&
        !marks.excused &&
        "It is a draft, which the student has not submitted; it is graded all the same",
      differing.length > 0 &&
        `It was graded before the checks of ${differing.join(", ")} were changed; grade the whole class again, without --add`,
      marks.override !== entered.override &&
        "Its override in marks.csv is for the whole assignment, so it is not applied under --group",
    ].filter((text) => typeof text === "string");

    return {
      ...final,
      groups: final.groups.map((group) =>
        rubrics.has(group.name) ? { ...group, rubric: rubrics.get(group.name) } : group,
      ),
      comments: entry?.comments.map(({ text, place }) => ({
        text,
        place: place && placeNow(place, result.files ?? [], readBytes),
      })),
      warnings,
      isUntimed: lateness?.isUnknown,
    };
  };
}

function doubtsAboutMarks(final: Result, { override, adjust, excused }: Marks) {
  if (excused)
    return [
      override !== undefined && "It is excused, so its override in marks.csv counts for nothing",
    ];
  const bonus = final.groups.reduce((sum, group) => sum + (group.bonus ?? 0), 0);
  const most = highestScore({ ...final, bonus });
  const tooLarge = (column: string, value = 0) =>
    Math.abs(value) > most &&
    `Its ${column} in marks.csv is ${value}, but the whole assignment has ${count(most, "point")}; is that meant?`;
  return [
    tooLarge("override", override),
    override === undefined && tooLarge("adjust", adjust),
    override !== undefined &&
      Boolean(adjust) &&
      "Its override in marks.csv is the score, so its adjust counts for nothing",
  ];
}
