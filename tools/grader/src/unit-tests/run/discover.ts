// Has the framework find and run every test on the solution. It throws if that run goes wrong.

import { GraderError } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import { firstErrors, offlineAdvice, ownPath } from "#languages";
import { type BadEnding, describeEnding, statusOf } from "#model";
import type { LineEnding, TestEvent, UnitTest } from "../frameworks/events.ts";
import type { RunRequest } from "../frameworks/framework.ts";
import { idKey, isWithin, type TestOutcomes } from "../judge/outcome.ts";
import { type ReadRun, readRun } from "../judge/read-run.ts";
import { endingOf, type SuiteRunner } from "./run-suite.ts";
import type { TestSetup } from "./setup.ts";

export interface Discovery {
  /** Each test that ran, in the order in which the framework found them. */
  outcomes: TestOutcomes;
  skipped: Skip[];
  /** How the run ended, if it was a shell line. */
  line?: LineEnding;
}

/** A test, a class or a file that was skipped. */
export interface Skip {
  name: string;
  test?: UnitTest;
  /** The missing library that caused the skip. */
  lacks?: string;
}

/** The solution's run is given enough time for at most this many tests. */
const maxTests = 10_000;

export async function discover(
  runner: SuiteRunner,
  { group, framework }: TestSetup,
  isRepeat: boolean,
): Promise<Discovery> {
  const refuse: Refuse = (what, log = "") => {
    const advice = offlineAdvice(log);
    const lines = [
      `group ${group.name}: with the solution, ${what}`,
      firstErrors(Buffer.from(log)),
      advice && `${advice}.`,
    ];
    return new GraderError(lines.filter(Boolean).join("\n"));
  };
  const { suite } = runner;
  const [unbuilt] = suite.unbuilt;
  if (unbuilt) throw refuse(`${unbuilt[0]} does not compile`, unbuilt[1]);

  const found: Discovery = { outcomes: new Map(), skipped: [] };
  for (const request of await requestsFor(runner, refuse)) {
    const outcome = await runner.run(suite.command(request), maxTests, isRepeat);
    const events = await suite.read(outcome, request, runner.run);
    const broken = events.find((event) => event.event === "broken");
    if (broken) throw refuse(`the run of ${framework.title} went wrong: ${broken.message}`);
    const tests = leavesOf(events);
    const run = readRun(events, tests);
    requireLoaded(events, tests, refuse);
    if (run.line) requireReport(run.line, refuse);
    else requireFinished(run, tests, request, endingOf(outcome, runner.limits), outcome, refuse);
    for (const [test, result] of run.outcomes)
      if (!result.isSkipped) found.outcomes.set(test, result);
    found.skipped.push(...skipsIn(events, tests));
    found.line = run.line;
  }
  return found;
}

type Refuse = (what: string, log?: string) => Error;

async function requestsFor(
  { suite, project, run, limits }: SuiteRunner,
  refuse: Refuse,
): Promise<RunRequest[]> {
  const { listing, testFiles = project.testFiles, fileBatches = [testFiles] } = suite;
  if (listing === undefined) return fileBatches.map((files) => ({ files }));
  const listed: UnitTest[] = [];
  for (const file of testFiles) {
    const outcome = await run(listing.command(file));
    if (outcome.signal || outcome.limit)
      throw refuse(
        `the program of ${file} ${describeEnding(endingOf(outcome, limits))} as it starts`,
      );
    listed.push(...listing.read(outcome.stdout.toString(), file, outcome));
  }
  return listed.map((test) => ({ files: [test.file], wanted: [test] }));
}

/** The tests that were started, without those that only contain other tests. */
function leavesOf(events: TestEvent[]): UnitTest[] {
  const started = new Map(
    events.flatMap((event) =>
      event.event === "start" && event.test
        ? [[idKey(event.id), { ...event.test, id: event.id }] as const]
        : [],
    ),
  );
  for (const { id } of [...started.values()])
    for (const at of id.keys()) started.delete(idKey(id.slice(0, at)));
  return [...started.values()];
}

function skipsIn(events: TestEvent[], tests: UnitTest[]): Skip[] {
  const byId = new Map(tests.map((test) => [idKey(test.id), test]));
  return events.flatMap((event) => {
    if (event.event !== "end" || !event.isSkipped) return [];
    const test = byId.get(idKey(event.id));
    return { name: test?.name ?? event.id.at(-1) ?? "every test", test, lacks: event.lacks };
  });
}

/** Throws if a file or class fails before any of its tests starts, because its tests would go unnoticed. */
function requireLoaded(events: TestEvent[], tests: UnitTest[], refuse: Refuse): void {
  for (const event of events) {
    if (event.event !== "end" || !event.failure) continue;
    if (tests.some(({ id }) => isWithin(id, event.id))) continue;
    const { message, stack } = event.failure;
    const place = stack[0] ? `, at ${ownPath(stack[0].file)}:${stack[0].line}` : "";
    throw refuse(
      `${event.id.at(-1) ?? "the set-up of the tests"} stops before its tests${place}: ${message || "it exits"}`,
    );
  }
}

function requireReport({ problem, ending, hasTests, log }: LineEnding, refuse: Refuse): void {
  if (problem) throw refuse(`the tests' results cannot be read: ${problem}`, log);
  if (ending && ending.by !== "status")
    throw refuse(`the line of the tests ${describeEnding(ending)}`, log);
  if (!hasTests)
    throw refuse("no test is reported in {results}, in any format that Goldleaf reads", log);
}

function requireFinished(
  { end, open }: ReadRun,
  tests: UnitTest[],
  { files }: RunRequest,
  ending: BadEnding,
  { stdout }: Outcome,
  refuse: Refuse,
): void {
  if (end === "done" && open.length === 0) return;
  const last = open.length > 0 ? tests.at(-1) : undefined;
  const name = last ? `the test ${last.name}` : `the run of ${files.join(", ")}`;
  if (ending.by === "status") throw refuse(`${name} ends early`, stdout.toString());
  const advice =
    statusOf(ending) === "timed-out"
      ? "; if it needs longer, raise the group's limits.seconds"
      : "";
  throw refuse(`${name} ${describeEnding(ending)}${advice}`);
}
