// How every format words a score.
import { count } from "@goldleaf/base";
import type { Change, GroupScore, MissingFile, Result, Score } from "#model";

export const formatScore = ({ score, maxScore }: Score): string => `${score ?? "?"}/${maxScore}`;

export const formatGroupScore = (group: Score): string =>
  group.bonus ? `+${group.score ?? "?"} of ${group.bonus} bonus` : formatScore(group);

/** Whether the score is blank because the grader had trouble, rather than because a mark is missing. */
export const isUngraded = ({ score, excused, checks }: Result): boolean =>
  score === null && !excused && checks.some(({ status, counts }) => status === "error" && counts);

/** `fullScore` is known in a class, and not on the students' copy. */
export function partialScoreNote({
  adjustments = [],
  maxScore,
  fullScore = 0,
}: Result & { fullScore?: number }): string {
  const whole =
    fullScore > maxScore ? `. The whole assignment has ${count(fullScore, "point")}` : "";
  return `on the checks released so far${adjustments.length > 0 ? ", before adjustments" : ""}${whole}`;
}

export function describeChange({ before, after, why }: Change): string {
  const shown = (score: Change["before"]) => (score === undefined ? "none" : (score ?? "blank"));
  return `${shown(before)} → ${shown(after)} (${why})`;
}

/** The likely cause of a zero: a missing file that the build or the program complained of. */
export const missingBehindZero = ({
  score,
  automatic = { score, maxScore: 0 },
  missingFiles,
}: Result): MissingFile | undefined =>
  automatic.score === 0 ? missingFiles.find(({ isBlamed }) => isBlamed) : undefined;

/** Says that a group has checks which are not listed. Empty if it has none. */
export const unshownNote = ({ unshown, hasMore }: GroupScore & { hasMore?: boolean }): string =>
  hasMore
    ? "further tests are not released yet"
    : unshown
      ? `the score includes ${count(unshown, "test")} that ${unshown === 1 ? "is" : "are"} not shown`
      : "";
