// How many days late a submission is, and why staff might doubt that.

import { asIso, zoneOf } from "@goldleaf/base";
import { DateTime } from "luxon";
import { systemOf } from "#lms";
import type { Adjustment, LatePolicy, Marks, Origin, Warning } from "#model";

export interface Lateness {
  /** Undefined if no day is charged. */
  late?: Adjustment["late"];
  /** There is no time to go by. */
  isUnknown?: boolean;
  /** The reasons to look at the time. */
  warnings: Warning[];
}

export function latenessOf(origin: Origin, marks: Marks, policy: LatePolicy): Lateness {
  const { percentPerDay } = policy;
  const system = systemOf(origin);
  if (marks.daysLate !== undefined) {
    if (marks.daysLate === 0) return { warnings: [] };
    return {
      late: { days: marks.daysLate, percentPerDay, by: "staff" },
      warnings:
        system?.deductsLateness && origin.late
          ? [{ kind: "charged-twice", system: system.title }]
          : [],
    };
  }
  if (system?.deductsLateness) return { warnings: [] };

  const days = daysLate(origin.submittedAt, origin, marks, policy);
  if (days === undefined) {
    const written = origin.submittedAt;
    return {
      isUnknown: true,
      warnings: written === undefined ? [] : [{ kind: "unreadable-time", written }],
    };
  }
  const by = origin.isCommitTime ? "commit" : "time";
  return {
    late: days > 0 ? { days, percentPerDay, by } : undefined,
    warnings: warningsAbout(days, origin, marks, policy),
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

function warningsAbout(days: number, origin: Origin, marks: Marks, policy: LatePolicy): Warning[] {
  const daysAt = (at: string | undefined, terms = policy) => daysLate(at, origin, marks, terms);
  const isExtended = marks.extensionDays !== undefined;
  const isInGrace = daysAt(origin.submittedAt, { ...policy, graceMinutes: 0 }) !== days;
  const zone = zoneThatDiffers(
    origin,
    policy,
    (terms) => daysAt(origin.submittedAt, terms) !== days,
  );
  const warnings: Warning[] = [];
  if (days > 0 && origin.late === false && !isExtended)
    warnings.push({ kind: "late-by-due-time-only" });
  if (days === 0 && origin.late === true && !isExtended && !isInGrace)
    warnings.push({ kind: "late-by-system-only" });
  if (zone) warnings.push({ kind: "clock-change", days, zone });
  for (const { at, why } of origin.otherTimes ?? []) {
    const otherDays = daysAt(at) ?? days;
    if (otherDays !== days) warnings.push({ kind: "other-time", days, otherDays, why });
  }
  if (isExtended && daysAt(origin.nextCommitAt) === 0) warnings.push({ kind: "commits-left-out" });
  return warnings;
}

/**
 * If the policy names no zone, finds one that has the due time's offset but gives a different number of
 * late days, because its clocks change in between.
 */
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
