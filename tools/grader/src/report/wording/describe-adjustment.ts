import { count } from "@goldleaf/base";
import type { Adjustment } from "#model";

const sources = {
  time: "",
  commit: ", by the time of the last commit, which is from the student's own clock",
  staff: ", as entered by the course staff",
};

export function adjustmentReason({ kind, asked, late }: Adjustment): string {
  if (late)
    return `${count(late.days, "day")} late, at ${late.percentPerDay}% of the maximum a day${sources[late.by]}`;
  return kind === "override"
    ? `the course staff set the score to ${asked}`
    : "adjusted by the course staff";
}

/** A sentence for the student. */
export function describeAdjustment(
  { kind, asked, points, late }: Adjustment,
  { maxScore, fullScore = maxScore }: { maxScore: number; fullScore?: number },
): string {
  if (kind === "override") return `The course staff set your score to ${asked}.`;
  const amount = count(Math.abs(asked), "point");
  const floor = points === asked ? "" : " Your score cannot go below 0.";
  if (late === undefined)
    return `The course staff ${asked > 0 ? `added ${amount}` : `took off ${amount}`}.${floor}`;
  const by = {
    time: "",
    commit: ", going by your last commit",
    staff: ", by the course staff's count",
  };
  const rule = `Each day costs ${late.percentPerDay}% of the whole assignment's ${count(fullScore, "point")}.`;
  return `This was ${count(late.days, "day")} late${by[late.by]}, which costs ${amount}. ${rule}${floor}`;
}

/** The same in brief, for staff. */
export const adjustmentInBrief = (adjustment: Adjustment): string =>
  adjustment.kind === "override"
    ? `Override: ${adjustmentReason(adjustment)}`
    : `${adjustment.asked > 0 ? "+" : ""}${adjustment.asked}: ${adjustmentReason(adjustment)}${adjustment.points === adjustment.asked ? "" : " (a score stops at 0)"}`;
