// From the automatic score to the final one: a person's points, then lateness, then adjustments.

import type { Adjustment, Check, Marks, Result, SchemeGroup, Score } from "#model";
import { highestScore } from "#model";
import { twoDecimals } from "./score.ts";

/**
 * Starts from `result.automatic` if the result has one, so that no mark or penalty is applied twice.
 * `result.visible` must not include the `manual` groups.
 */
export function withFinalScore(
  result: Result,
  manual: SchemeGroup[],
  marks: Marks,
  late: Adjustment["late"],
): Result {
  const automatic = result.automatic ?? { score: result.score, maxScore: result.maxScore };
  const scoreOf = ({ name, points, bonus }: SchemeGroup): Score =>
    // Most students earn no bonus, so an empty cell for one does not hold the score back.
    bonus
      ? { score: marks.points.get(name) ?? 0, maxScore: 0, bonus: points }
      : { score: marks.points.get(name) ?? null, maxScore: points };
  const byName = new Map(manual.map((group) => [group.name, scoreOf(group)]));
  const total = sumOf([automatic, ...byName.values()]);
  return {
    ...result,
    automatic,
    ...adjusted(total, marks, late),
    comment: marks.comment,
    visible: sumOf([result.visible, ...manual.filter(({ hidden }) => !hidden).map(scoreOf)]),
    groups: result.groups.map((group) => {
      const given = byName.get(group.name);
      return given ? { ...group, ...given, visible: given } : group;
    }),
    checks: result.checks.map((check) => {
      const given = byName.get(check.group);
      return given ? { ...check, ...markedAs(given) } : check;
    }),
  };
}

function markedAs(given: Score): Partial<Check> {
  const { score } = given;
  const status =
    score === null ? "unmarked" : score === highestScore(given) ? "passed" : "marked-down";
  return {
    ...given,
    status,
    counts: true,
    cause: { kind: "by-hand", isMarked: score !== null },
  };
}

export function sumOf(scores: Score[]): Score {
  const sum = (values: (number | null)[]) =>
    twoDecimals(values.reduce<number>((all, value) => all + (value ?? 0), 0));
  const earned = scores.map(({ score }) => score);
  return {
    score: earned.includes(null) ? null : sum(earned),
    maxScore: sum(scores.map(({ maxScore }) => maxScore)),
    bonus: sum(scores.map(({ bonus = 0 }) => bonus)) || undefined,
  };
}

function adjusted(
  { score, maxScore }: Score,
  { adjust, override, excused }: Marks,
  late: Adjustment["late"],
) {
  if (excused) return { score: null, maxScore, adjustments: [], excused };
  if (override !== undefined) {
    const points = twoDecimals(override - (score ?? 0));
    const adjustments: Adjustment[] = [{ kind: "override", points, asked: override }];
    return { score: override, maxScore, adjustments };
  }
  const adjustments: Adjustment[] = [];
  let current = score;
  const apply = (kind: Adjustment["kind"], asked: number, more = {}) => {
    const points = current === null ? asked : Math.max(asked, -current) || 0;
    current = current === null ? null : twoDecimals(current + points);
    adjustments.push({ kind, points, asked, ...more });
  };
  if (late?.percentPerDay) {
    const share = Math.min(100, late.days * late.percentPerDay) / 100;
    apply("late", -twoDecimals(share * maxScore), { late });
  }
  if (adjust) apply("adjust", adjust);
  return { score: current, maxScore, adjustments };
}
