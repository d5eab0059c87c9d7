// How many days late a hand-in is, and why staff might doubt that.

import { asIso, count, zoneOf } from "@goldleaf/base";
import { DateTime } from "luxon";
import { systemOf } from "#lms";
import type { Adjustment, LatePolicy, Marks, Origin } from "#model";

export interface Lateness {
  /** Undefined if no day is charged. */
  late?: Adjustment["late"];
  /** There is no time to go by. */
  isUnknown?: boolean;
  /** A sentence for each reason to look at the time. */
  doubts: string[];
}

export function latenessOf(origin: Origin, marks: Marks, policy: LatePolicy): Lateness {
  const { percentPerDay } = policy;
  const system = systemOf(origin);
  if (marks.daysLate !== undefined) {
    if (marks.daysLate === 0) return { doubts: [] };
    const twice = `${system?.title} calls it late too; if its late policy is on, empty days_late, or the student pays twice`;
    return {
      late: { days: marks.daysLate, percentPerDay, by: "staff" },
      doubts: system?.deductsLateness && origin.late ? [twice] : [],
    };
  }
  if (system?.deductsLateness) return { doubts: [] };

  const days = daysLate(origin.submittedAt, origin, marks, policy);
  if (days === undefined) {
    const unread = `Its time, "${origin.submittedAt}", could not be read, so no lateness is charged; fill in days_late`;
    return { isUnknown: true, doubts: origin.submittedAt === undefined ? [] : [unread] };
  }
  const by = origin.isCommitTime ? "commit" : "time";
  return {
    late: days > 0 ? { days, percentPerDay, by } : undefined,
    doubts: doubtsAbout(days, origin, marks, policy),
  };
}

/** The last instant at which work is on time, in milliseconds. */
export const deadlineOf = (policy: LatePolicy, extensionDays = 0): number =>
  endOf(policy.due, policy).plus({ days: extensionDays, minutes: policy.graceMinutes }).toMillis();

/** A time with no offset is read on the clock of the due time. */
function timeIn(written: string | undefined, policy: LatePolicy): DateTime | undefined {
  const time = written === undefined ? undefined : asIso(written);
  const offset = zoneOf(asIso(policy.due) as string);
  const zone = policy.zone ?? (offset === "Z" ? "UTC" : `UTC${offset}`);
  return time === undefined ? undefined : DateTime.fromISO(time, { zone });
}

/** A due time with no seconds lasts to the end of its minute. */
export function endOf(due: string, policy: LatePolicy): DateTime {
  const time = timeIn(due, policy) as DateTime;
  return /T\d\d:\d\d:/.test(asIso(due) as string) ? time : time.endOf("minute");
}

/** Undefined if the time cannot be read. An extension in marks.csv wins over the learning system's. */
function daysLate(at: string | undefined, origin: Origin, marks: Marks, policy: LatePolicy) {
  const submitted = timeIn(at, policy);
  if (submitted === undefined) return undefined;
  const granted = marks.extensionDays === undefined ? origin.extendedTo : undefined;
  const due = endOf(granted ?? policy.due, policy).plus({ days: marks.extensionDays ?? 0 });
  const past = submitted.minus({ minutes: policy.graceMinutes }).diff(due, "days").days;
  return Math.max(0, Math.ceil(past));
}

function doubtsAbout(days: number, origin: Origin, marks: Marks, policy: LatePolicy): string[] {
  const daysAt = (at: string | undefined, terms = policy) => daysLate(at, origin, marks, terms);
  const charged =
    days > 0 ? `It is charged ${count(days, "day")} late` : "It is not charged as late";
  const isExtended = marks.extensionDays !== undefined;
  const isInGrace = daysAt(origin.submittedAt, { ...policy, graceMinutes: 0 }) !== days;
  const zone = zoneThatDiffers(
    origin,
    policy,
    (terms) => daysAt(origin.submittedAt, terms) !== days,
  );
  return [
    days > 0 &&
      origin.late === false &&
      !isExtended &&
      "It is charged as late, but the learning system does not call it so; if it has an extension there, fill in extension_days",
    days === 0 &&
      origin.late === true &&
      !isExtended &&
      !isInGrace &&
      "The learning system calls it late, but by late.due it is on time; check that time and its zone, or fill in days_late",
    zone && `${charged}, but not so if the clocks changed in between, as in ${zone}; set late.zone`,
    ...(origin.otherTimes ?? [])
      .filter(({ at }) => (daysAt(at) ?? days) !== days)
      .map(({ at, why }) => `${charged}. ${why}. By that time, days_late would be ${daysAt(at)}`),
    isExtended &&
      daysAt(origin.nextCommitAt) === 0 &&
      "--as-of left out commits that its extension allows; grade it again with --as-of due",
  ].filter((text) => typeof text === "string");
}

/** Without a named zone: one that has the due time's offset, and whose clock gives other days. */
function zoneThatDiffers(
  { submittedAt = "" }: Origin,
  policy: LatePolicy,
  differs: (terms: LatePolicy) => boolean,
): string | undefined {
  const due = timeIn(policy.due, policy) as DateTime;
  // A time without an offset is on the local clock already, and UTC's clock never changes.
  const isLocal = zoneOf(asIso(submittedAt) ?? "") === undefined;
  if (policy.zone !== undefined || isLocal || policy.due.endsWith("Z")) return undefined;
  // Trying every zone is slow, so first see whether an hour either way matters at all.
  const shifted = (minutes: number) => ({ ...policy, graceMinutes: policy.graceMinutes + minutes });
  if (!differs(shifted(60)) && !differs(shifted(-60))) return undefined;
  return Intl.supportedValuesOf("timeZone").find(
    (zone) => due.setZone(zone).offset === due.offset && differs({ ...policy, zone }),
  );
}
