// Guards against a silent zero. If a student's code never ran, the cause may be one that Goldleaf does
// not recognize.

import { filesOf, squeezedText, type Tree } from "@goldleaf/base";
import { ownFiles } from "#intake";
import { compilerError, languageOf, readError, searchable } from "#languages";
import { type Assignment, hasFailed } from "#model";
import { checksOfRun, type GradedRun, type RanCheck } from "./graded-run.ts";
import { isLoadFailure } from "./repairs/symptoms.ts";

/** Whether these files hold the student's own work, and none of it was built, loaded or started. */
export function hasNeverRun(tree: Tree, run: GradedRun, assignment: Assignment): boolean {
  const counted = checksOfRun(run).filter(({ counts, status }) => counts && status !== "skipped");
  // A linter can pass code without running it, so a `command` group counts only if no other group runs
  // the code.
  const running = counted.filter(
    ({ group: { source } }) => source.needs.run || source.kind === "tests",
  );
  const checks =
    running.length > 0 ? running : counted.filter(({ group }) => !group.source.needs.byHand);
  const hasNoneStarted = checks.every(failedBeforeStarting) || endAlikeAtOnce(checks);
  return checks.length > 0 && hasNoneStarted && holdsOwnWork(tree, assignment);
}

function failedBeforeStarting(check: RanCheck): boolean {
  const { status, cause, trial, log = "" } = check;
  if (status === "build-failed" || (status !== "error" && isLoadFailure(cause))) return true;
  const said = trial ? searchable(trial.outcome.stderr) : log;
  const isBroken =
    readError(said)?.kind === "broken" || (!trial && compilerError(said) !== undefined);
  return hasFailed(check) && status !== "error" && isBroken;
}

/**
 * Whether the program prints nothing and gives the same error for every input, which means that it
 * never got as far as reading the input.
 */
function endAlikeAtOnce(checks: RanCheck[]): boolean {
  const errors = checks.map(({ status, trial }) => {
    const { stdout, stderr, signal } = trial?.outcome ?? {};
    return status === "crashed" && stdout?.length === 0 && signal === null
      ? `${stderr}`
      : undefined;
  });
  return errors.every((error) => error !== undefined && error === errors[0]);
}

function holdsOwnWork(tree: Tree, assignment: Assignment): boolean {
  const starter = filesOf(assignment.starter?.tree ?? new Map());
  const isWork = (path: string) => languageOf(path) || assignment.submission.files.includes(path);
  return [...ownFiles(tree, assignment)].some(
    ([path, bytes]) =>
      isWork(path) &&
      ![squeezedText(starter.get(path) ?? Buffer.alloc(0)), ""].includes(squeezedText(bytes)),
  );
}
