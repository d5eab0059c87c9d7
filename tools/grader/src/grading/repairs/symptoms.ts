// What a graded submission shows about the form of the hand-in.
import { posix } from "node:path";
import { escapeRegExp } from "../../base/escape-regexp.ts";
import { readNotFound } from "../../languages/languages.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Check } from "../../model/report.ts";
import { hasFailed } from "../../model/verdict.ts";
import type { Graded } from "../grade-program.ts";
import { requiredFiles } from "./candidates.ts";
import { commandsOf } from "./own-files.ts";

export const hasFailures = (graded: Graded): boolean => decisive(graded).some(hasFailed);

export const isUnbuilt = ({ build }: Graded): boolean => build?.graded === false;

/** The checks that are worth points, or all where none is. */
function decisive({ checks }: Graded): Check[] {
  const counted = checks.filter(({ counts }) => counts);
  return counted.length > 0 ? counted : checks;
}

/**
 * Whether it may never have got as far as running the student's code. Where only shell lines run that
 * code, any failure may be such a one.
 */
export function mayNotHaveStarted(
  graded: Graded,
  absent: string[],
  assignment: Assignment,
): boolean {
  if (!hasFailures(graded)) return false;
  const { groups, submission } = assignment;
  if (isUnbuilt(graded) || absent.some((path) => mentions(submission.run ?? "", path))) return true;
  const started = groups.filter(({ source }) => source.needs.run).map(({ name }) => name);
  const runs = decisive(graded).filter(({ group }) => started.includes(group));
  const output = outputOf(graded);
  return (
    runs.every(({ status }) => status === "crashed" || status === "error") ||
    // A program that cannot start may still end as a case allows, or meet one that expects an error.
    (!runs.some(({ status }) => status === "passed") &&
      absent.some((path) => complainsOf(output, path)))
  );
}

/** Whether the failure may well be due to the lack of this file. */
export function isNeeded(path: string, graded: Graded, assignment: Assignment): boolean {
  const { build = "", run = "" } = assignment.submission;
  const commands = build || run ? `${build}\n${run}` : commandsOf(assignment);
  const isOnlyOne = requiredFiles(assignment).length === 1 && !graded.score;
  return isOnlyOne || mentions(commands, path) || complainsOf(outputOf(graded), path);
}

export const complainsOf = (output: string, path: string): boolean =>
  mentions([output, ...readNotFound(output)].join("\n"), path);

const mentions = (text: string, path: string) =>
  new RegExp(`(?<![\\w.-])${escapeRegExp(posix.basename(path))}(?![\\w-]|\\.\\w)`).test(text);

/** What the build and the visible failures printed. A note may quote this, since the student sees it. */
export function visibleOutputOf(graded: Graded): string {
  const checks = countsOnlyHidden(graded) ? graded.checks : decisive(graded);
  return printedBy(
    graded,
    checks.filter((check) => hasFailed(check) && !check.hidden),
  );
}

/**
 * The same, and one hidden failure where no other kind counts. A program can print its hidden input in
 * the form of an error, so this may answer yes or no, but must never choose a note's words.
 */
export function outputOf(graded: Graded): string {
  const hidden = countsOnlyHidden(graded) ? decisive(graded).filter(hasFailed).slice(0, 1) : [];
  const visible = decisive(graded).filter((check) => hasFailed(check) && !check.hidden);
  return printedBy(graded, [...visible, ...hidden]);
}

const countsOnlyHidden = (graded: Graded): boolean =>
  decisive(graded).every(({ hidden }) => hidden);

function printedBy({ build }: Graded, failures: Check[]): string {
  const texts = failures
    .slice(0, 50)
    .flatMap(({ log, evidence, cause }) => [
      log,
      evidence?.stderr,
      cause && "said" in cause ? cause.said : "",
    ]);
  return [...new Set([build?.log, ...texts])].filter(Boolean).join("\n");
}
