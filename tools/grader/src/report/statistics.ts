// What a class's results say taken together.
import { groupBy } from "../base/group-by.ts";
import type { Check, Result } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { isUngraded, labelOf } from "./shared-text.ts";

export function scoreSummary(results: Result[]) {
  const scores = results.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const round = (value: number) => (scores.length > 0 ? Math.round(value * 100) / 100 : "?");
  return {
    maxScore: results[0]?.maxScore ?? 0,
    mean: round(scores.reduce((sum, score) => sum + score, 0) / scores.length),
    median: round(((scores[Math.floor(middle)] ?? 0) + (scores[Math.ceil(middle)] ?? 0)) / 2),
    full: results.filter(({ score, maxScore }) => score === maxScore).length,
    ungraded: results.filter(isUngraded),
    unmarked: results.filter((result) => result.score === null && !isUngraded(result)),
  };
}

/** Ten bins of a tenth of the maximum each, and an eleventh for full marks alone. */
export function histogram(results: Result[]): number[] {
  const binOf = ({ score, maxScore }: Result) =>
    score === null ? -1 : score === maxScore ? 10 : Math.floor((10 * score) / maxScore + 1e-9);
  const bins = groupBy(results, binOf);
  return Array.from({ length: 11 }, (_, bin) => bins.get(bin)?.length ?? 0);
}

export interface PassRate {
  label: string;
  passed: number;
  total: number;
  /** So few pass that the fault may be the check's. */
  suspect: boolean;
}

/** Varied inputs are meant to catch many. Whether the solution is at fault there is judged by input. */
const rate = (label: string, passed: number, total: number, checks: Check[] = []): PassRate => ({
  label,
  passed,
  total,
  suspect:
    total >= 3 && passed <= total / 5 && !checks.some(({ cause }) => cause?.kind === "differs"),
});

/** The lowest first. A submission that did not build counts against the build, not the cases. */
export function passRates(results: Result[]): PassRate[] {
  const built = results.filter(({ stopped }) => !stopped);
  const unbuilt = results.filter(({ stopped }) => stopped?.status === "build-failed");
  const run = built.flatMap(({ checks }) =>
    checks.filter(
      ({ status, cause }) =>
        status !== "skipped" && status !== "error" && cause?.kind !== "by-hand",
    ),
  );
  const rates = [...groupBy(run, labelOf)].map(([label, checks]) =>
    rate(label, checks.filter((check) => !hasFailed(check)).length, checks.length, checks),
  );
  if (unbuilt.length > 0)
    rates.push(rate("the build", built.length, built.length + unbuilt.length));
  return rates.sort((a, b) => a.passed / a.total - b.passed / b.total);
}
