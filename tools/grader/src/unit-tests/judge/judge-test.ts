import { cut, splitLines, type Tree } from "@goldleaf/base";
import { resultOf } from "#checks";
import {
  asksForInput,
  compilerError,
  isLibraryFrame,
  ownFrames,
  readError,
  readStack,
  searchable,
} from "#languages";
import { type CheckResult, type ReportedTest, statusOf } from "#model";
import type { TestRun } from "../run/run-tests.ts";
import type { ListedTest } from "../run/test-list.ts";
import { isFailure } from "./parent-failures.ts";

const maxLogLines = 20;

/**
 * From all that a run reported under one test's name. Undefined if that does not settle it. A failure
 * whose stack passes through the student's `own` files names that place.
 */
export function judgeReported(
  test: ListedTest,
  reports: ReportedTest[],
  own: Tree = new Map(),
): CheckResult | undefined {
  const times = test.times ?? 1;
  const earned = reports.reduce((sum, { score = 0 }) => sum + score, 0);
  // A test that gives a score and no maximum has passed only if it scores what the solution does.
  const isShort = reports.length >= times && earned < (test.weight ?? 0) - 1e-9;
  const failure =
    reports.find(isFailure) ??
    (isShort ? reports.find(({ hasNoMaximum }) => hasNoMaximum) : undefined);
  if (failure) {
    // The solution's weight is the one that counts, and a failed test never earns all of it.
    const share = test.weight ? Math.max(0, earned / test.weight) : 0;
    const credit = share < 1 ? share : 0;
    const status = failure.outcome === "error" ? "crashed" : "wrong-output";
    const [at] = ownFrames(readStack(searchable(Buffer.from(failure.details ?? ""))), own);
    const cause = {
      kind: "test-failed",
      credit,
      said: oneLine(failure.message),
      at,
      parent: failure.parent,
    } as const;
    return { ...resultOf(test.name, status, cause), credit, log: logOf(failure) };
  }
  if (reports.filter(({ outcome }) => outcome === "passed").length >= times)
    return resultOf(test.name, "passed");
  return reports.length >= times
    ? resultOf(test.name, "wrong-output", { kind: "test-skipped" })
    : undefined;
}

/**
 * For a test that `run` did not report. `stray` is a failure that it reported under a name which is
 * not in the list, as runners do when a file cannot be loaded.
 */
export function judgeUnreported(
  name: string,
  run: TestRun,
  stray: ReportedTest | undefined,
  own: Tree,
): CheckResult {
  const said = run.tests.length === 0 && run.ending?.by === "status" && compilerError(run.log);
  if (said)
    return { ...resultOf(name, "build-failed", { kind: "tests-unbuilt", said }), log: run.log };

  const [at] = ownFrames(readStack(stray?.details ?? ""), own);
  if (asksForInput(`${stray?.details}\n${run.log}`))
    return resultOf(name, "crashed", { kind: "reads-input", at, isLoading: true });

  const ending = run.ending?.by === "status" ? undefined : run.ending;
  const cause = {
    kind: "test-unreported",
    ending,
    problem: run.problem,
    said: oneLine(stray?.message),
    // A run that reports no failure and names no error has been ended from within.
    exitCode:
      ending || stray || readError(run.log)
        ? undefined
        : run.ending?.by === "status"
          ? run.ending.exitCode
          : 0,
  } as const;
  const log = [stray && logOf(stray), stray && run.log.length > 600 ? "" : run.log]
    .filter(Boolean)
    .join("\n");
  return { ...resultOf(name, ending ? statusOf(ending) : "crashed", cause), log: log || undefined };
}

export const oneLine = (text = "") =>
  cut(
    text
      .slice(0, 2000)
      .trim()
      // pytest explains its values on further lines, which the log shows.
      .replace(/\n\s*\+ +where .*/s, "")
      .replace(/\s*\n\s*/g, " "),
    240,
  ) || undefined;

function logOf({ details = "", message = "" }: ReportedTest): string | undefined {
  const lines = splitLines(details)
    .map((line) => cut(line.trimEnd(), 240))
    .filter((line) => line !== "" && !isLibraryFrame(line));
  // Java names the failure first and Python last, so both ends are kept.
  const half = maxLogLines / 2;
  const kept =
    lines.length > maxLogLines ? [...lines.slice(0, half), "…", ...lines.slice(1 - half)] : lines;
  const isOnlyTheMessage = kept.length === 1 && message !== "" && kept[0]?.endsWith(message.trim());
  return kept.length === 0 || isOnlyTheMessage ? undefined : kept.join("\n");
}
