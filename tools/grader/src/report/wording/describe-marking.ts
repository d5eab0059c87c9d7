// Markers' rubric items and comments, in the words that every format uses.

import { compareNames, count } from "@goldleaf/base";
import { type CodeComment, type CommentPlace, type GroupScore, highestScore, lineOf } from "#model";

export const signed = (points: number): string =>
  `${points < 0 ? "−" : points > 0 ? "+" : ""}${Math.abs(points)}`;

/** Why the items do not add up to the mark. Empty if they do. */
export function rubricLimitNote(group: GroupScore): string {
  const { from = 0, items = [] } = group.rubric ?? {};
  const sum = items.reduce((total, { points }) => total + points, from);
  if (sum < -0.001) return "A mark cannot go below 0.";
  return sum > highestScore(group) + 0.001
    ? `A mark cannot go above ${count(highestScore(group), "point")}.`
    : "";
}

export const describePlace = (place: CommentPlace): string =>
  `${lineOf(place)}${place.isEarlier ? ", in an earlier submission" : ""}`;

/** Comments on the whole submission come first, and then the others in the order of the code. */
export const inOrder = (comments: CodeComment[] = []): CodeComment[] =>
  comments.toSorted(
    ({ place: a }, { place: b }) =>
      compareNames(a?.file ?? "", b?.file ?? "") ||
      (a?.cell ?? 0) - (b?.cell ?? 0) ||
      (a?.line ?? 0) - (b?.line ?? 0),
  );
