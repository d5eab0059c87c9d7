// Reads one row of marks.csv.

import type { MarkingScheme, Marks, SchemeGroup, Warning } from "#model";

export const manualGroups = (groups: SchemeGroup[]): SchemeGroup[] =>
  groups.filter(({ isManual }) => isManual);

export interface RowReader {
  cell(column: string): string;
  /** Notes a mistake in that cell. */
  refuse(column: string, problem: string): undefined;
  /** Notes an entry that counts for nothing. */
  warn(warning: Warning): void;
  isUnicode: boolean;
}

export function marksIn(
  { cell, refuse, warn, isUnicode }: RowReader,
  scheme: MarkingScheme,
): Marks {
  function number(column: string, least = 0, most = Number.POSITIVE_INFINITY) {
    const written = cell(column);
    if (written === "") return undefined;
    // Either decimal mark will do, since no mark here has thousands or three decimals.
    const text = written
      .normalize("NFKC")
      .replace(/^'/, "")
      .replace(/^[−–]/, "-")
      .replace(",", ".");
    if (!/^[+-]?(\d+\.?|\d*\.\d\d?)$/.test(text))
      return refuse(column, `"${written}" must be a number with at most two decimals`);
    const value = Number(text);
    if (value < least) return refuse(column, `${written} is less than ${least}`);
    return value > most
      ? refuse(column, `${written} is more than the group's ${most} points`)
      : value;
  }

  const points = manualGroups(scheme.groups).flatMap(({ name, points: most }) => {
    const given = number(name, 0, most);
    return given === undefined ? [] : [[name, given] as const];
  });
  // An assignment from before this column existed may have a group called "excused". The group then keeps
  // it.
  const isTaken = manualGroups(scheme.groups).some(({ name }) => name.toLowerCase() === "excused");
  const excused = isTaken ? "" : cell("excused");
  const marks = {
    points: new Map(points),
    extensionDays: number("extension_days"),
    daysLate: number("days_late"),
    adjust: number("adjust", Number.NEGATIVE_INFINITY),
    override: number("override"),
    comment: cell("comment") || undefined,
    excused: /^yes$/i.test(excused) || undefined,
  };
  if (!/^(yes|no|)$/i.test(excused)) warn({ kind: "unclear-excuse", written: excused });
  if (marks.daysLate && scheme.late === undefined)
    refuse("days_late", 'assignment.yaml has no "late", which says what a day costs');
  if (!isUnicode && /[^\0-\x7f]/.test(cell("comment")))
    refuse("comment", 'its letters cannot be told in this encoding; save the file as "CSV UTF-8"');
  return marks;
}

/**
 * Whether a person has judged this submission. Extensions and excuses do not depend on the submitted files.
 */
export const hasJudged = ({ points, daysLate, adjust, override, comment }: Marks): boolean =>
  points.size > 0 || [daysLate, adjust, override, comment].some((mark) => mark !== undefined);

export const hasEntries = (marks: Marks): boolean =>
  hasJudged(marks) || marks.extensionDays !== undefined || marks.excused === true;
