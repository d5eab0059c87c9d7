// What a class's results say taken together.

import { groupBy } from "@goldleaf/base";
import { type Check, hasFailed, hasFullMarks, isVariedCause, type Result } from "#model";
import { labelOf } from "./wording/names.ts";
import { isUngraded } from "./wording/scores.ts";

const withoutExcused = (results: Result[]) => results.filter(({ excused }) => !excused);

export function scoreSummary(all: Result[]) {
  const results = withoutExcused(all);
  const scores = results.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const round = (value: number) => (scores.length > 0 ? Math.round(value * 100) / 100 : "?");
  return {
    maxScore: all[0]?.maxScore ?? 0,
    mean: round(scores.reduce((sum, score) => sum + score, 0) / scores.length),
    median: round(((scores[Math.floor(middle)] ?? 0) + (scores[Math.ceil(middle)] ?? 0)) / 2),
    full: results.filter(hasFullMarks).length,
    ungraded: results.filter(isUngraded),
    unmarked: results.filter((result) => result.score === null && !isUngraded(result)),
  };
}

/** Ten bins of a tenth of the maximum each, and an eleventh for full marks or more. */
export function histogram(results: Result[]): number[] {
  const binOf = ({ score, maxScore }: Result) =>
    score === null ? -1 : score >= maxScore ? 10 : Math.floor((10 * score) / maxScore + 1e-9);
  const bins = groupBy(withoutExcused(results), binOf);
  return Array.from({ length: 11 }, (_, bin) => bins.get(bin)?.length ?? 0);
}

export interface PassRate {
  label: string;
  passed: number;
  total: number;
  /** Failing it costs no points. */
  isNote: boolean;
  /** So few pass that the fault may be the check's. */
  suspect: boolean;
  /** Who failed it. In the rate of the build, there is no `check`. */
  failures: { result: Result; check?: Check }[];
}

function rate(label: string, total: number, failures: PassRate["failures"]): PassRate {
  const passed = total - failures.length;
  const isNote = failures.some(({ check }) => check?.counts === false);
  // Many students are expected to fail varied inputs. `doubtsOf` questions the solution on each such input.
  const isVaried = failures.some(({ check }) => isVariedCause(check?.cause));
  const suspect =
    total >= 3 &&
    passed <= total / 5 &&
    !isNote &&
    !isVaried &&
    !failures.some(({ check }) => check?.bonus);
  return { label, passed, total, isNote, suspect, failures };
}

/** The lowest first. A submission that did not build counts against the build, not the cases. */
export function passRates(all: Result[]): PassRate[] {
  const results = withoutExcused(all);
  const built = results.filter(({ stopped }) => !stopped);
  const unbuilt = results
    .filter(({ stopped }) => stopped?.status === "build-failed")
    .map((result) => ({ result }));
  // A reviewed group has no pass rate, because its notes depend on which questions staff have accepted.
  const reviewed = new Set(
    built.flatMap(({ checks }) => checks.flatMap(({ isSilent, group }) => (isSilent ? group : []))),
  );
  const runs = built.flatMap((result) =>
    result.checks
      .filter(
        ({ status, cause, group }) =>
          !reviewed.has(group) &&
          status !== "skipped" &&
          status !== "error" &&
          cause?.kind !== "by-hand",
      )
      .map((check) => ({ result, check })),
  );
  const rates = [...groupBy(runs, ({ check }) => labelOf(check))].map(([label, some]) =>
    rate(
      label,
      some.length,
      some.filter(({ check }) => hasFailed(check)),
    ),
  );
  if (unbuilt.length > 0) rates.push(rate("the build", built.length + unbuilt.length, unbuilt));
  return rates.sort((a, b) => a.passed / a.total - b.passed / b.total);
}
