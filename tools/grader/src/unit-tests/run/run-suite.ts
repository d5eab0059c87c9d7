// Runs a suite until each test has a result. A process that ends in mid-test costs that one test, and
// a new process goes on from the next.

import { filesOf, GraderError } from "@goldleaf/base";
import type { Limits, Outcome } from "@goldleaf/sandbox";
import { filesUsedBy, frameIn, readStack } from "#languages";
import { type BadEnding, badEnding, type Frame, statusOf } from "#model";
import type { TestEvent, TestFailure, UnitTest } from "../frameworks/events.ts";
import type { Command, LabFiles, Suite } from "../frameworks/framework.ts";

/** What became of one test. With no member set, it passed. */
export interface TestOutcome {
  /** The compiler's errors. */
  unbuilt?: string;
  failure?: TestFailure;
  /** The process ended during the test. */
  stopped?: { ending: BadEnding; stack: Frame[]; isWaiting?: boolean };
  /** The failure or the stop came while its file was loaded, or else within the suite of this name. */
  during?: "loading" | { parent: string };
  isSkipped?: boolean;
  isUnreported?: boolean;
  score?: number;
  printed?: string;
}

export interface SuiteRunner {
  suite: Suite;
  lab: LabFiles;
  /** The limits of one test. */
  limits: Limits;
  /** A run that `isFirst` is not taken for any later one, so that the two can be compared. */
  run(command: Command, tests?: number, isFirst?: boolean): Promise<Outcome>;
}

export const idKey = (id: string[]): string => id.join("\0");

const isWithin = (id: string[], scope: string[]) => scope.every((part, at) => part === id[at]);

export const hasPassed = (outcome: TestOutcome, weight = 0): boolean =>
  !(
    outcome.unbuilt !== undefined ||
    outcome.failure ||
    outcome.stopped ||
    outcome.isSkipped ||
    outcome.isUnreported
  ) && (outcome.score ?? weight) >= weight;

/** The outcome of each of `tests`. With `untilFailure`, those after the first failure may have none. */
export async function runSuite(
  tests: UnitTest[],
  runner: SuiteRunner,
  untilFailure = false,
): Promise<Map<UnitTest, TestOutcome>> {
  const { suite } = runner;
  const outcomes = new Map<UnitTest, TestOutcome>();
  const settle = (some: UnitTest[], outcomeOf: (test: UnitTest) => TestOutcome) => {
    for (const test of some) outcomes.set(test, outcomeOf(test));
  };
  const unsettled = (some: UnitTest[]) => some.filter((test) => !outcomes.has(test));
  settle(
    tests.filter(({ file }) => suite.unbuilt.has(file)),
    ({ file }) => ({ unbuilt: suite.unbuilt.get(file) }),
  );
  const queue = suite.batches(unsettled(tests));
  let quick = suite.hasQuickStart === true;

  for (let next = queue.shift(); next; next = queue.shift()) {
    if (untilFailure && [...outcomes].some(([test, outcome]) => !hasPassed(outcome, test.weight)))
      break;
    const batch = unsettled(next);
    if (batch.length === 0) continue;
    const files = [...new Set(batch.map(({ file }) => file))];
    const outcome = await runner.run(suite.command({ files, wanted: batch, quick }), batch.length);
    const run = readRun(await suite.read(outcome, batch, runner.run), batch);
    for (const [test, settled] of run.outcomes) outcomes.set(test, settled);
    const rest = unsettled(batch);
    const isFurther = rest.length < batch.length;
    const ending = endingOf(outcome, runner.limits);
    const running = rest.filter(({ id }) => run.open.some((open) => idKey(open.id) === idKey(id)));

    if (run.end === "done" && run.open.length === 0) {
      settle(rest, () => ({ isUnreported: true }));
    } else if (running.length > 1 || (suite.listing && batch.length > 1)) {
      // It is not clear which test ended the process, so each gets one of its own.
      queue.unshift(...rest.map((test) => [test]));
    } else if (quick && statusOf(ending) === "timed-out") {
      quick = false;
      queue.unshift(rest);
    } else if (isFurther && (run.end === "pause" || outcome.limit === "memory")) {
      // The memory that earlier tests took must not be what fails this one.
      queue.unshift(rest);
    } else {
      const unloadable = await failsToLoad(files[0] as string, runner);
      const stopped = unloadable ?? { ending, stack: run.stack, isWaiting: run.isWaiting };
      const { id: scope = [], isLoading } = unloadable
        ? { id: files, isLoading: true }
        : (run.open.at(-1) ?? {});
      const within = (unloadable ? tests : batch).filter(({ id }) => isWithin(id, scope));
      // A stop after a suite's last test is in its own clean-up, which fails all its tests.
      const isCleanUp = scope.length > 0 && unsettled(within).length === 0;
      const alike = isLoading ? loadingSame(unsettled(tests), stopped.stack, runner.lab) : [];
      const blamed = [...(isCleanUp ? within : unsettled(within)), ...alike];
      // Each round must settle a test, or the same stop could come again and again.
      const isStuck = !isFurther && unsettled(blamed).length === 0;
      settle(isStuck ? rest : blamed, (test) => ({
        stopped,
        during: duringOf(test, scope, isLoading),
      }));
      queue.unshift(rest);
    }
  }
  return outcomes;
}

/** A run that is cut short has ended badly even with the status 0. */
export const endingOf = (outcome: Outcome, limits: Limits): BadEnding =>
  badEnding(outcome, limits) ?? { by: "status", exitCode: 0, wanted: 0 };

const duringOf = ({ id }: UnitTest, scope: string[], isLoading?: boolean): TestOutcome["during"] =>
  isLoading
    ? "loading"
    : scope.length < id.length && scope.length > 0
      ? { parent: (scope.at(-1) as string).replace(/^\[[\w-]+:(.*)\]$/, "$1") }
      : undefined;

const stackOf = ({ stack, trace }: { stack: Frame[]; trace?: string }) => [
  ...stack,
  ...readStack(trace ?? ""),
];

/** What one process said about `tests`. A failure of a file, a class or a suite fails the tests within it. */
export function readRun(events: TestEvent[], tests: UnitTest[]) {
  const byId = new Map(tests.map((test) => [idKey(test.id), test]));
  const outcomes = new Map<UnitTest, TestOutcome>();
  const open: { id: string[]; isLoading?: boolean }[] = [];
  let last: { stack: Frame[]; isWaiting?: boolean; end?: "done" | "pause" } = { stack: [] };
  for (const event of events) {
    if (event.event === "start") open.push(event);
    else if (event.event === "broken")
      throw new GraderError(`the framework of the tests failed: ${event.message}`);
    else if (event.event === "stopped")
      last = { ...last, stack: stackOf(event), isWaiting: event.isWaiting };
    else if (event.event !== "end") last = { ...last, end: event.event };
    else {
      const { id, failure, isSkipped, score, printed } = event;
      const at = open.findLastIndex((one) => idKey(one.id) === idKey(id));
      const [started] = at === -1 ? [] : open.splice(at, 1);
      const exact = byId.get(idKey(id));
      const reached = exact
        ? [exact]
        : failure || isSkipped
          ? tests.filter((test) => isWithin(test.id, id))
          : [];
      for (const test of reached) {
        const before = outcomes.get(test);
        // A suite that is skipped half way leaves alone the tests that it has run.
        if (before?.failure || (before && !failure && !(exact && isSkipped))) continue;
        const during = failure && duringOf(test, id, started?.isLoading);
        outcomes.set(test, {
          failure: failure && { ...failure, stack: stackOf(failure) },
          during,
          isSkipped,
          score,
          printed,
        });
      }
    }
  }
  // A test that is run twice under one name has no result until both runs have ended.
  for (const { id } of open) outcomes.delete(byId.get(idKey(id)) as UnitTest);
  return { outcomes, open, ...last };
}

/** A compiled program that cannot even list its tests goes wrong before any of them starts. */
async function failsToLoad(
  file: string,
  { suite: { listing }, limits, run }: SuiteRunner,
): Promise<TestOutcome["stopped"]> {
  if (listing === undefined) return undefined;
  const outcome = await run(listing.command(file));
  const hasListed =
    outcome.signal === null &&
    !outcome.limit &&
    listing.read(outcome.stdout.toString(), file).length > 0;
  return hasListed
    ? undefined
    : { ending: endingOf(outcome, limits), stack: await listing.stack(outcome, file, run) };
}

/** The tests whose files import, at their top, the student's file in which a load has just stopped. */
function loadingSame(tests: UnitTest[], stack: Frame[], { own, tree }: LabFiles): UnitTest[] {
  const outermost = stack.findLast(({ file, line }) => frameIn(own, file, line));
  const path =
    outermost && !outermost.function && frameIn(own, outermost.file, outermost.line)?.file;
  if (!path) return [];
  const files = filesOf(tree);
  const imports = (file: string) =>
    filesUsedBy(file, `${files.get(file)}`.replace(/^[ \t].*/gm, "").replace(/^>>> /gm, ""))(path);
  const affected = new Set([...new Set(tests.map(({ file }) => file))].filter(imports));
  return tests.filter(({ file }) => affected.has(file));
}
