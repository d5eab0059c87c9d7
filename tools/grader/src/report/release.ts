import type { Result } from "./model.ts";

/** A result as if its hidden groups did not exist. */
export function withoutHidden(result: Result): Result {
  const groups = result.groups.filter(({ hidden }) => !hidden);
  if (groups.length === result.groups.length) return result;
  const cents = (values: number[]) =>
    values.reduce((sum, value) => sum + Math.round(value * 100), 0) / 100;
  const isKnown = groups.every(({ score }) => score !== null);
  return {
    ...result,
    score: isKnown ? cents(groups.map(({ score }) => score ?? 0)) : null,
    maxScore: cents(groups.map(({ maxScore }) => maxScore)),
    groups,
    checks: result.checks.filter(({ hidden }) => !hidden),
  };
}
