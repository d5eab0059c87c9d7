// What staff are told about a submission's marks, time or code.

import { count, cut } from "@goldleaf/base";
import { lineOf, type Warning } from "#model";

export function describeWarning(warning: Warning): string {
  switch (warning.kind) {
    case "earlier-marks":
      return warning.row === undefined
        ? "It was marked on an earlier submission, and those marks still apply; check them in `grade mark`"
        : `The entries in row ${warning.row} of marks.csv were made for an earlier submission, and still apply; check them, and then empty that row's hand_in`;
    case "other-partners":
      return warning.row === undefined
        ? "One of these students was marked with other partners, and those marks are not applied here"
        : `Row ${warning.row} of marks.csv has entries for one of these students with other partners, which are not applied here; move or empty them`;
    case "reverted-cell":
      return `The marking page had ${wrote(cut(warning.value, 60))} its cell "${warning.column}", and marks.csv has the old value again; an older copy may have been saved over it. Settle it in \`grade mark\``;
    case "other-points":
      return `Its mark in ${warning.group} was made out of ${warning.was}, and the group is now worth ${warning.now}; change the mark, or keep it in \`grade mark\``;
    case "unclear-excuse":
      return `Its cell "excused" in marks.csv says "${cut(warning.written, 40)}", which does not excuse it; write yes or no`;
    case "too-large":
      return `Its ${warning.column} in marks.csv is ${warning.value}, but the whole assignment has ${count(warning.most, "point")}; is that meant?`;
    case "override-while-excused":
      return "It is excused, so its override in marks.csv counts for nothing";
    case "override-under-group":
      return "Its override in marks.csv is for the whole assignment, so it is not applied under --group";
    case "adjust-with-override":
      return "Its override in marks.csv is the score, so its adjust counts for nothing";
    case "other-checks":
      return `It was graded before the checks of ${warning.groups.join(", ")} were changed; grade the whole class again, without --add`;
    case "written-for-cases": {
      const { given, held, values, at, failed, tried } = warning;
      return `It passes every case, but differs from the solution on ${failed} of ${count(tried, "similar input")}, and its code holds the values of ${held} of the ${count(given, "case")}, such as \`${values}\` at ${lineOf(at)}. Read it, since it may work only for those cases`;
    }
    case "draft":
      return "It is a draft, which the student has not submitted; it is graded all the same";
    case "unreadable-time":
      return `Its time, "${warning.written}", could not be read, so no lateness is charged; fill in days_late`;
    case "charged-twice":
      return `${warning.system} calls it late too; if its late policy is on, empty days_late, or the student pays twice`;
    case "late-by-due-time-only":
      return "It is charged as late, but the learning system does not call it so; if it has an extension there, fill in extension_days";
    case "late-by-system-only":
      return "The learning system calls it late, but by late.due it is on time; check that time and its zone, or fill in days_late";
    case "clock-change":
      return `${charged(warning.days)}, but not so if the clocks changed in between, as in ${warning.zone}; set late.zone`;
    case "other-time":
      return `${charged(warning.days)}. ${warning.why}. By that time, days_late would be ${warning.otherDays}`;
    case "commits-left-out":
      return "--as-of left out commits that its extension allows; grade it again with --as-of due";
  }
}

/** The marking page's own words for a warning that a marker can settle there. Undefined for any other. */
export function describeFlag(warning: Warning): string | undefined {
  if (warning.kind === "earlier-marks")
    return "These marks were made for an earlier submission, and still apply.";
  if (warning.kind === "other-points")
    return `The mark in ${warning.group} was made out of ${warning.was}, and the group is now worth ${warning.now}.`;
  return warning.kind === "reverted-cell"
    ? `This page had ${wrote(warning.value)} ${warning.column}, and marks.csv has the old value again. An older copy may have been saved over it.`
    : undefined;
}

const wrote = (value: string) => (value === "" ? "emptied" : `put "${value}" into`);

const charged = (days: number) =>
  days > 0 ? `It is charged ${count(days, "day")} late` : "It is not charged as late";
