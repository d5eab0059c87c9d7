// What a run shows about the form of the hand-in. This reads the programs' own output, and never
// the feedback, so that a repair is the same whether or not feedback is asked for.

import { posix } from "node:path";
import { escapeRegExp } from "@goldleaf/base";
import { commandsOf, requiredFiles } from "#intake";
import { readNotFound, searchable } from "#languages";
import { type Assignment, hasFailed } from "#model";
import { checksOfRun, type GradedRun, type RanCheck, scoreOfRun } from "../graded-run.ts";

export const hasFailures = (run: GradedRun): boolean => decisive(run).some(hasFailed);

/** Whether the run had points to earn, and earned none. */
export const scoresNothing = (run: GradedRun): boolean =>
  scoreOfRun(run) === 0 && checksOfRun(run).some((check) => check.counts && hasFailed(check));

export const isUnbuilt = ({ build }: GradedRun): boolean => build?.graded === false;

/** The checks that are worth points, or all where none is. */
function decisive(run: GradedRun): RanCheck[] {
  const checks = checksOfRun(run);
  const counted = checks.filter(({ counts }) => counts);
  return counted.length > 0 ? counted : checks;
}

/**
 * Whether the run may never have got as far as running the student's code. Where only shell lines run that
 * code, any failure may be such a one.
 */
export function mayNotHaveStarted(
  run: GradedRun,
  absent: string[],
  assignment: Assignment,
): boolean {
  if (!hasFailures(run)) return false;
  const { submission } = assignment;
  if (isUnbuilt(run) || absent.some((path) => mentions(submission.run ?? "", path))) return true;
  const runs = decisive(run).filter(({ group }) => group.source.needs.run);
  const output = outputOf(run);
  return (
    runs.every(({ status }) => status === "crashed" || status === "error") ||
    // A program that cannot start may still end as a case allows, or meet one that expects an error.
    (!runs.some(({ status }) => status === "passed") &&
      absent.some((path) => complainsOf(output, path)))
  );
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
 * The same, and one hidden failure where no other kind counts. A program can print its hidden input in
 * the form of an error, so this may answer yes or no, but must never choose a note's words.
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
