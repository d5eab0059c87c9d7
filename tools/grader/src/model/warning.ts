// Why staff should look at a submission's marks, time or code, as data. `report/wording/` turns it into a
// sentence. Warnings follow from what staff have entered, so they are never stored.

import type { Frame } from "./cause.ts";

export type Warning = MarksWarning | TimeWarning | CodeWarning;

/**
 * The code holds the values of `held` out of `given` cases. It differs from the solution on `failed` out of
 * `tried` similar inputs.
 */
type CodeWarning = { kind: "written-for-cases"; values: string; at: Frame } & Record<
  "given" | "held" | "failed" | "tried",
  number
>;

/** A `row` is a row of marks.csv, as a spreadsheet numbers it. */
type MarksWarning =
  /** The marks were made for an earlier submission. They are in marking.json unless there is a `row`. */
  | { kind: "earlier-marks"; row?: number }
  /** One of the students has marks with other partners. They are in marking.json unless there is a `row`. */
  | { kind: "other-partners"; row?: number }
  /** The marking page wrote `value`, and marks.csv has the older value again. */
  | { kind: "reverted-cell"; column: string; value: string }
  /** The mark in this group was made when the group was worth `was` points. */
  | { kind: "other-points"; group: string; was: number; now: number }
  | { kind: "unclear-excuse"; written: string }
  | { kind: "too-large"; column: string; value: number; most: number }
  | { kind: "override-while-excused" }
  | { kind: "override-under-group" }
  | { kind: "adjust-with-override" }
  /** The checks of these groups have changed since the submission was graded. */
  | { kind: "other-checks"; groups: string[] };

/** `days` is the number of days that are charged. */
type TimeWarning =
  | { kind: "draft" }
  | { kind: "unreadable-time"; written: string }
  /** Staff charge days, and the learning system with this title may do so as well. */
  | { kind: "charged-twice"; system: string }
  | { kind: "late-by-due-time-only" }
  | { kind: "late-by-system-only" }
  | { kind: "clock-change"; days: number; zone: string }
  /** The work has another possible time of submission, by which it would be `otherDays` late. */
  | { kind: "other-time"; days: number; otherDays: number; why: string }
  | { kind: "commits-left-out" };
