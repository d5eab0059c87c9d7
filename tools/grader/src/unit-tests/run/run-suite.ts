// Runs a suite until each test has a result. If the process ends during a test, only that test fails,
// and a new process continues with the next.

import { type Limits, type Outcome, withCpu } from "@goldleaf/sandbox";
import { type BadEnding, badEnding, statusOf } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { Command, ProjectFiles, Suite } from "../frameworks/framework.ts";
import { matchByPlace } from "../judge/match-by-place.ts";
import {
  hasPassed,
  idKey,
  isWithin,
  type TestOutcome,
  type TestOutcomes,
} from "../judge/outcome.ts";
import { duringOf, type ReadRun, readRun } from "../judge/read-run.ts";
import { testsLoadingSameFile } from "./same-import.ts";

export interface SuiteRunner {
  suite: Suite;
  project: ProjectFiles;
  /** The limits of one test. */
  limits: Limits;
  /** The time for all the tests together. */
  totalSeconds?: number;
  wantsVerdictsOnly?: boolean;
  /** `isRepeat` gives the run its own key in the cache, so that a program really runs twice. */
  run(command: Command, tests?: number, isRepeat?: boolean): Promise<Outcome>;
}

export interface Batch {
  tests: UnitTest[];
  isAlone?: boolean;
}

/** The outcome of each of `tests`. With `untilFailure`, those after the first failure may have none. */
export async function runSuite(
  tests: UnitTest[],
  runner: SuiteRunner,
  untilFailure = false,
): Promise<TestOutcomes> {
  const { suite, totalSeconds = Number.POSITIVE_INFINITY } = runner;
  const outcomes: TestOutcomes = new Map();
  const settle = (some: UnitTest[], outcomeOf: (test: UnitTest) => TestOutcome) => {
    for (const test of some) outcomes.set(test, outcomeOf(test));
  };
  const unsettled = (some: UnitTest[]) => some.filter((test) => !outcomes.has(test));
  settle(
    tests.filter(({ file }) => suite.unbuilt.has(file)),
    ({ file }) => ({ unbuilt: suite.unbuilt.get(file) }),
  );
  const queue: Batch[] = suite.batches(unsettled(tests)).map((some) => ({ tests: some }));
  let quick = suite.hasQuickStart === true;
  let spent = 0;

  for (let next = queue.shift(); next; next = queue.shift()) {
    if (untilFailure && [...outcomes].some(([test, outcome]) => !hasPassed(test, outcome))) break;
    const batch = unsettled(next.tests);
    if (batch.length === 0) continue;
    if (spent >= totalSeconds) {
      const ending = {
        by: "limit",
        limit: "cpu",
        limits: withCpu(runner.limits, totalSeconds),
      } as const;
      const line = { ending, hasTests: true, hasFailures: true, log: "" };
      settle(batch, () => ({ isUnreported: true, line }));
      continue;
    }
    const { outcome, run } = await runBatch({ ...next, tests: batch }, runner, quick);
    // A test that waits until it is stopped is charged its whole time. A quick first try that hits its
    // limit is repeated, and is not charged.
    if (!(quick && outcome.limit))
      spent += Math.max(outcome.cpuSeconds, isOutOfTime(outcome) ? runner.limits.cpuSeconds : 0);
    for (const [test, settled] of run.outcomes) outcomes.set(test, { ...settled, line: run.line });
    const rest = unsettled(batch);
    const isFurther = rest.length < batch.length;
    const ending = endingOf(outcome, runner.limits);
    const running = rest.filter(({ id }) => run.open.some((open) => idKey(open.id) === idKey(id)));
    const isFinished = run.end === "done" && run.open.length === 0;
    const isUnclear = isFinished
      ? suite.hasAloneLine &&
        !next.isAlone &&
        !untilFailure &&
        !(await hangsAtOnce(run, rest, runner))
      : running.length > 1 || (suite.listing && batch.length > 1);

    if (isUnclear) {
      // It is not clear which test ended the process, so each gets one of its own.
      queue.unshift(...rest.map((test) => ({ tests: [test], isAlone: true })));
    } else if (isFinished) {
      settle(rest, () => ({ isUnreported: true, line: run.line }));
    } else if (quick && statusOf(ending) === "timed-out") {
      quick = false;
      queue.unshift({ tests: rest });
    } else if (isFurther && (run.end === "pause" || outcome.limit === "memory")) {
      // The remaining tests get a new process. After a memory limit they include the test that was
      // running, so that it does not fail because of memory that earlier tests used.
      queue.unshift({ tests: rest });
    } else {
      const { file } = batch[0] as UnitTest;
      const unloadable = await failsToLoad(file, runner);
      const stopped = unloadable ?? { ending, stack: run.stack, isWaiting: run.isWaiting };
      const { id: scope = [], isLoading } = unloadable
        ? { id: [file], isLoading: true }
        : (run.open.at(-1) ?? {});
      const within = (unloadable ? tests : batch).filter(({ id }) => isWithin(id, scope));
      // A stop after a suite's last test happened in the suite's clean-up, which fails all its tests.
      const isCleanUp = scope.length > 0 && unsettled(within).length === 0;
      const alike = isLoading
        ? testsLoadingSameFile(unsettled(tests), stopped.stack, runner.project)
        : [];
      const blamed = [...(isCleanUp ? within : unsettled(within)), ...alike];
      // Each round must settle at least one test, or the same stop could repeat forever.
      const isStuck = !isFurther && unsettled(blamed).length === 0;
      settle(isStuck ? rest : blamed, (test) => ({
        stopped,
        during: duringOf(test, scope, isLoading),
      }));
      queue.unshift({ tests: rest });
    }
  }
  return outcomes;
}

const isOutOfTime = ({ limit }: Outcome) => limit === "cpu" || limit === "wall";

/** Starts one process, and reads what it says about the batch's tests. */
export async function runBatch({ tests, isAlone }: Batch, runner: SuiteRunner, quick = false) {
  const { suite, wantsVerdictsOnly } = runner;
  const { knownTests = tests } = runner.project;
  const files = [...new Set(tests.map(({ file }) => file))];
  const request = { files, wanted: tests, knownTests, quick, isAlone, wantsVerdictsOnly };
  const outcome = await runner.run(suite.command(request), tests.length);
  const events = await suite.read(outcome, request, runner.run);
  // A test that runs alone is the first that is reported, wherever it stands in its file.
  const isPlaceLost = isAlone && suite.hasAloneLine;
  return { outcome, run: readRun(isPlaceLost ? events : matchByPlace(events, knownTests), tests) };
}

/** A run that stops before its tests are done has ended badly, even if its exit status is 0. */
export const endingOf = (outcome: Outcome, limits: Limits): BadEnding =>
  badEnding(outcome, limits) ?? { by: "status", exitCode: 0, wanted: 0 };

/** If a compiled program cannot even list its tests, it fails before any of them starts. */
async function failsToLoad(
  file: string,
  { suite: { listing }, limits, run }: SuiteRunner,
): Promise<TestOutcome["stopped"]> {
  if (listing === undefined) return undefined;
  const outcome = await run(listing.command(file));
  const hasListed =
    outcome.signal === null &&
    !outcome.limit &&
    listing.read(outcome.stdout.toString(), file, outcome).length > 0;
  return hasListed
    ? undefined
    : { ending: endingOf(outcome, limits), stack: await listing.stack(outcome, file, run) };
}

/**
 * Detects code that hangs while it is loaded, by asking for a test that does not exist. If that also
 * reaches a limit, running each test alone would only waste time.
 */
async function hangsAtOnce({ line }: ReadRun, lost: UnitTest[], runner: SuiteRunner) {
  if (line?.ending?.by !== "limit" || line.hasTests || lost.length < 3) return false;
  const first = lost[0] as UnitTest;
  const absent = { ...first, name: "goldleaf_no_such_test" };
  for (const test of [first, absent]) {
    const { outcome } = await runBatch({ tests: [test], isAlone: true }, runner);
    if (!outcome.limit) return false;
  }
  return true;
}
