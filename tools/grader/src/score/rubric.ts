import type { GroupScore } from "#model";
import { twoDecimals } from "./score.ts";

/** The mark that a rubric's items come to. It stays between 0 and the group's points. */
export function rubricMark(
  { from, items }: NonNullable<GroupScore["rubric"]>,
  points: number,
): number {
  const sum = items.reduce((total, item) => total + item.points, from);
  return twoDecimals(Math.min(points, Math.max(0, sum)));
}
