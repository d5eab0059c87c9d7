// What a run shows about the form of a submission. This reads the programs' own output, and never
// the feedback, so that a repair is the same whether or not feedback is asked for.

import { posix } from "node:path";
import { escapeRegExp } from "@goldleaf/base";
import { absentPaths, commandsOf, requiredFiles } from "#intake";
import { readNotFound, searchable } from "#languages";
import { type Assignment, type Cause, hasFailed } from "#model";
import { checksOfRun, type GradedRun, type RanCheck, scoreOfRun } from "../graded-run.ts";
import type { Attempt } from "./form.ts";

export const hasFailures = (run: GradedRun): boolean => decisive(run).some(hasFailed);

/** Whether the run had points to earn, and earned none. */
export const scoresNothing = (run: GradedRun): boolean =>
  scoreOfRun(run) === 0 && checksOfRun(run).some((check) => check.counts && hasFailed(check));

export const hasCrashed = (run: GradedRun): boolean =>
  decisive(run).some(({ status }) => status === "crashed");

export const isUnbuilt = ({ build }: GradedRun): boolean => build?.graded === false;

/** The checks that are worth points, or all the checks if none is. */
function decisive(run: GradedRun): RanCheck[] {
  const checks = checksOfRun(run);
  const counted = checks.filter(({ counts }) => counts);
  return counted.length > 0 ? counted : checks;
}

/**
 * Whether some of the student's code may never have started. That is so if it did not build or load, or if
 * it crashed in one case and passed none.
 */
export function hasNotStarted(run: GradedRun): boolean {
  const checks = decisive(run);
  const runs = checks.filter(({ group }) => group.source.needs.run);
  return (
    isUnbuilt(run) ||
    checks.some(({ status, cause }) => status === "build-failed" || isLoadFailure(cause)) ||
    // A program that cannot start need not crash in every case, because a case may allow its exit or
    // expect an error.
    (runs.some(({ status }) => status === "crashed") &&
      !runs.some(({ status }) => status === "passed"))
  );
}

/** Whether a unit test failed before it could call the student's code. */
export const isLoadFailure = (cause: Cause | undefined): boolean =>
  cause !== undefined &&
  (["not-loaded", "missing-name", "test-unreported", "disputed"].includes(cause.kind) ||
    ("isLoading" in cause && cause.isLoading === true));

/**
 * Whether the code may never have started, or a shell line failed. There is no way to tell how far a
 * failed line got.
 */
export const hasTroubleStarting = (run: GradedRun): boolean =>
  hasNotStarted(run) ||
  decisive(run).some((check) => hasFailed(check) && check.group.source.needs.shellLines);

/**
 * How far an attempt got: 0 if a file that it needs is absent, 1 if it did not compile, 2 if it did not
 * start, and 3 if the student's code ran.
 */
export function progressOf({ tree, places, run }: Attempt, assignment: Assignment): number {
  const isLacking = (path: string) => !places?.has(path) && isNeeded(path, run, assignment);
  if (hasFailures(run) && absentPaths(tree, assignment).some(isLacking)) return 0;
  const isCompiled =
    !isUnbuilt(run) && decisive(run).every(({ status }) => status !== "build-failed");
  return isCompiled ? (hasNotStarted(run) ? 2 : 3) : 1;
}

/** Whether the failure may well be due to the lack of this file. */
export function isNeeded(path: string, run: GradedRun, assignment: Assignment): boolean {
  const { build = "", run: start = "" } = assignment.submission;
  const commands = build || start ? `${build}\n${start}` : commandsOf(assignment);
  const isOnlyOne = requiredFiles(assignment).length === 1 && !scoreOfRun(run);
  return isOnlyOne || mentions(commands, path) || complainsOf(outputOf(run), path);
}

export const complainsOf = (output: string, path: string): boolean =>
  mentions([output, ...readNotFound(output)].join("\n"), path);

const mentions = (text: string, path: string) =>
  new RegExp(`(?<![\\w.-])${escapeRegExp(posix.basename(path))}(?![\\w-]|\\.\\w)`).test(text);

/** What the build and the visible failures printed. A note may quote this, since the student sees it. */
export function visibleOutputOf(run: GradedRun): string {
  const checks = countsOnlyHidden(run) ? checksOfRun(run) : decisive(run);
  return printedBy(
    run,
    checks.filter((check) => hasFailed(check) && !check.hidden),
  );
}

/**
 * Like `visibleOutputOf`, but adds one hidden failure if only hidden checks count. A program can print
 * its hidden input as an error, so this output may decide whether a note is given, but must never
 * supply its words.
 */
export function outputOf(run: GradedRun): string {
  const hidden = countsOnlyHidden(run) ? decisive(run).filter(hasFailed).slice(0, 1) : [];
  const visible = decisive(run).filter((check) => hasFailed(check) && !check.hidden);
  return printedBy(run, [...visible, ...hidden]);
}

const countsOnlyHidden = (run: GradedRun): boolean => decisive(run).every(({ hidden }) => hidden);

function printedBy({ build }: GradedRun, failures: RanCheck[]): string {
  const texts = failures
    .slice(0, 50)
    .flatMap(({ log, trial, cause }) => [
      log,
      trial && searchable(trial.outcome.stderr),
      cause && "said" in cause ? cause.said : "",
    ]);
  return [...new Set([build?.log, ...texts])].filter(Boolean).join("\n");
}
