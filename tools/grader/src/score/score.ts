// Turns the results of the checks into the automatic score, for each check, each group and the whole.
import { isHidden } from "#disclosure";
import type { CheckResult, Group, GroupScore, Score, Status } from "#model";

export interface GroupResults {
  group: Group;
  results: CheckResult[];
}

export interface Scores {
  total: Score;
  /** On the checks that are not hidden. */
  visible: Score;
  groups: GroupScore[];
  checks: Map<CheckResult, Score & { counts: boolean }>;
}

/** What one check is worth, and how much of that it earned. */
export interface Share {
  status: Status;
  points: number;
  credit: number;
  isBonus?: boolean;
}

export function scoreResults(graded: GroupResults[]): Scores {
  const shares = new Map(graded.flatMap(sharesOf));
  const scoreOf = (some: GroupResults[]) =>
    addUp(some.flatMap(({ results }) => results.map((result) => shares.get(result) as Share)));
  const visiblePart = ({ group, results }: GroupResults) => ({
    group,
    results: results.filter((result) => !isHidden(result, group)),
  });
  return {
    total: scoreOf(graded),
    visible: scoreOf(graded.map(visiblePart)),
    groups: graded.map((gradedGroup) => {
      const { name, hidden, hint } = gradedGroup.group;
      return {
        name,
        hidden,
        ...scoreOf([gradedGroup]),
        visible: scoreOf([visiblePart(gradedGroup)]),
        hint,
      };
    }),
    checks: new Map(
      [...shares].map(([result, share]) => [
        result,
        { ...addUp([share]), counts: share.points > 0 },
      ]),
    ),
  };
}

/** A group's points go to its checks in proportion to their weights. */
function sharesOf({ group, results }: GroupResults): [CheckResult, Share][] {
  const weights = sum(results.map(({ weight }) => weight));
  const isLost =
    group.allOrNothing === true &&
    results.some(({ weight, status, credit }) => weight > 0 && status !== "skipped" && credit < 1);
  return results.map((result) => {
    const { status, weight } = result;
    const credit = isLost ? 0 : result.credit;
    const points = weight && (group.points * weight) / weights;
    return [result, { status, credit, points, isBonus: group.bonus }];
  });
}

export function addUp(shares: Share[]): Score {
  const [usual, extra] = [false, true].map((wanted) =>
    addExactly(shares.filter(({ isBonus = false }) => isBonus === wanted)),
  ) as [Score, Score];
  if (extra.maxScore === 0) return usual;
  const score =
    usual.score === null || extra.score === null ? null : twoDecimals(usual.score + extra.score);
  return { score, maxScore: usual.maxScore, bonus: extra.maxScore };
}

/**
 * Adds exact shares and rounds only once. Full marks give exactly the maximum, and anything less never
 * rounds up to it.
 */
function addExactly(shares: Share[]): Score {
  const counted = shares.filter(({ status, points }) => status !== "skipped" && points > 0);
  const maxScore = twoDecimals(sum(counted.map(({ points }) => points)));
  if (counted.some(({ status }) => status === "error")) return { score: null, maxScore };
  if (counted.every(({ credit }) => credit === 1)) return { score: maxScore, maxScore };
  const earned = twoDecimals(sum(counted.map(({ points, credit }) => points * credit)));
  return { score: Math.max(0, Math.min(earned, twoDecimals(maxScore - 0.01))), maxScore };
}

export const fullMarks = (groups: { points: number; bonus?: boolean }[]): number =>
  twoDecimals(sum(groups.map(({ points, bonus }) => (bonus ? 0 : points))));

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The small addition keeps 1.005, which is stored as 1.00499…, from rounding down. */
export const twoDecimals = (value: number) => Math.round(value * 100 + 1e-9) / 100;
