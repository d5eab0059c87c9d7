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

export const describeAdjustment = (one: Adjustment): string =>
  one.kind === "override"
    ? `Override: ${adjustmentReason(one)}`
    : `${one.asked > 0 ? "+" : ""}${one.asked}: ${adjustmentReason(one)}${one.points === one.asked ? "" : " (a score stops at 0)"}`;
