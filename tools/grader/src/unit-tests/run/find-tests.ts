// Learns a group's tests from the solution, and refuses a group that cannot be graded fairly.

import { GraderError } from "@goldleaf/base";
import type { Program } from "#build";
import { firstErrors, offlineAdvice, ownPath } from "#languages";
import { describeEnding, type Group, statusOf } from "#model";
import type { TestEvent, UnitTest } from "../frameworks/events.ts";
import type { TestSetup } from "./lab.ts";
import { type OpenSuite, withSuite } from "./open-suite.ts";
import { endingOf, hasPassed, idKey, readRun, runSuite, type TestOutcome } from "./run-suite.ts";
import { requireSameVerdict } from "./solution-run.ts";

/** The most tests for which the solution's first run gets time. */
const maxTests = 10_000;

/** The solution runs twice: once to find the tests, and once as any hand-in does. The two must agree. */
export async function findTests(solution: Program, setup: TestSetup): Promise<UnitTest[]> {
  const { group, framework } = setup;
  const refuse = (what: string, log = "") => {
    const advice = offlineAdvice(log);
    return new GraderError(
      [
        `group ${group.name}: with the solution, ${what}`,
        firstErrors(Buffer.from(log)),
        advice && `${advice}.`,
      ]
        .filter(Boolean)
        .join("\n"),
    );
  };
  return withSuite(solution, setup, async (open) => {
    const [unbuilt] = open.suite.unbuilt;
    if (unbuilt) throw refuse(`${unbuilt[0]} does not compile`, unbuilt[1]);
    const first = new Map<UnitTest, TestOutcome>();
    for (const { files, wanted } of await firstRuns(open, refuse)) {
      const outcome = await open.run(
        open.suite.command({ files, wanted, quick: false }),
        maxTests,
        true,
      );
      const events = await open.suite.read(outcome, wanted ?? [], open.run);
      const tests = leavesOf(events);
      const run = readRun(events, tests);
      const unloaded = events.find(
        (one) =>
          one.event === "end" &&
          one.failure &&
          !tests.some(({ id }) => one.id.every((part, at) => part === id[at])),
      );
      if (unloaded?.event === "end") {
        const { message = "", stack: [at] = [] } = unloaded.failure ?? {};
        throw refuse(
          `${unloaded.id.at(-1) ?? "conftest.py"} stops before its tests${at ? `, at ${ownPath(at.file)}:${at.line}` : ""}: ${message || "it exits"}`,
        );
      }
      if (run.end !== "done" || run.open.length > 0) {
        const ending = endingOf(outcome, open.limits);
        const name =
          tests.at(-1) && run.open.length > 0
            ? `the test ${tests.at(-1)?.name}`
            : `the run of ${files.join(", ")}`;
        const advice =
          statusOf(ending) === "timed-out"
            ? "; if it needs longer, raise the group's limits.seconds"
            : "";
        throw refuse(
          `${name} ${ending.by === "status" ? "ends early" : describeEnding(ending)}${advice}`,
          ending.by === "status" ? outcome.stdout.toString() : "",
        );
      }
      const skipped = new Set(
        events.flatMap((one) => (one.event === "end" && one.isSkipped ? idKey(one.id) : [])),
      );
      for (const [test, result] of run.outcomes)
        if (!skipped.has(idKey(test.id))) first.set(test, result);
    }
    const tests = [...first.keys()];
    if (tests.length === 0)
      throw refuse(`${framework.title} runs no test. A test that is skipped does not count`);
    requireSteady(first, await runSuite(tests, open), group);
    return tests;
  });
}

async function firstRuns(
  { suite, lab, run, limits }: OpenSuite,
  refuse: (what: string, log?: string) => Error,
) {
  const { listing, takesOneFile } = suite;
  if (listing === undefined)
    return (takesOneFile ? lab.testFiles.map((file) => [file]) : [lab.testFiles]).map((files) => ({
      files,
      wanted: undefined,
    }));
  const listed: UnitTest[] = [];
  for (const file of lab.testFiles) {
    const outcome = await run(listing.command(file));
    if (outcome.signal || outcome.limit)
      throw refuse(
        `the program of ${file} ${describeEnding(endingOf(outcome, limits))} as it starts`,
      );
    listed.push(...listing.read(outcome.stdout.toString(), file));
  }
  return listed.map((test) => ({ files: [test.file], wanted: [test] }));
}

/** The tests that were started, less those that only hold other tests. */
function leavesOf(events: TestEvent[]): UnitTest[] {
  const started = new Map(
    events.flatMap((one) =>
      one.event === "start" && one.test
        ? [[idKey(one.id), { ...one.test, id: one.id }] as const]
        : [],
    ),
  );
  for (const { id } of [...started.values()])
    for (const at of id.keys()) started.delete(idKey(id.slice(0, at)));
  return [...started.values()];
}

function requireSteady(
  first: Map<UnitTest, TestOutcome>,
  second: Map<UnitTest, TestOutcome>,
  group: Group,
): void {
  const verdictOf = (test: UnitTest, outcome: TestOutcome = {}) =>
    outcome.isUnreported
      ? ""
      : `${hasPassed(outcome, test.weight) ? "passed" : "failed"}${outcome.score === undefined ? "" : ` with ${outcome.score}`}`;
  for (const [test, outcome] of first)
    requireSameVerdict(
      test.name,
      verdictOf(test, outcome),
      verdictOf(test, second.get(test)),
      group,
    );
}
