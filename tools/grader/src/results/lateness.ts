import { asIso, instantOf, zoneOf } from "@goldleaf/base";
import { systemOf } from "#lms";
import type { Adjustment, LatePolicy, Marks, Origin } from "#model";

const [minute, day] = [60_000, 86_400_000];

/** The days to charge, or "unknown" if there is no time to go by. Undefined if it is on time. */
export function latenessOf(
  { source, submittedAt, isCommitTime }: Origin,
  { daysLate, extensionDays = 0 }: Marks,
  { due, graceMinutes, percentPerDay }: LatePolicy,
): Adjustment["late"] | "unknown" {
  if (daysLate !== undefined)
    return daysLate > 0 ? { days: daysLate, percentPerDay, by: "staff" } : undefined;
  if (systemOf({ source })?.deductsLateness) return undefined;
  const submitted = instantOf(submittedAt, zoneOf(asIso(due) as string));
  if (submitted === undefined) return "unknown";
  const deadline = (instantOf(due) as number) + extensionDays * day + graceMinutes * minute;
  const days = Math.ceil((submitted - deadline) / day);
  return days > 0 ? { days, percentPerDay, by: isCommitTime ? "commit" : "time" } : undefined;
}
