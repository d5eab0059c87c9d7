// Runs the files that are written for node:test, each in a process of its own.

import { escapeRegExp } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import type { ReportedTest } from "#model";
import { idKey } from "../judge/outcome.ts";
import { bundledDriver } from "./drivers.ts";
import { readEvents, type TestEvent, type UnitTest } from "./events.ts";
import type { PlainResult, ProjectFiles, RunCommand } from "./framework.ts";
import type { JavaScriptFiles } from "./javascript-files.ts";
import {
  driverCommand,
  type JavaScriptRunner,
  namesOfTest,
  patternOf,
} from "./javascript-runner.ts";

const driver = ".goldleaf/node-driver.cjs";
const driverLine = `exec node --trace-sigint --no-warnings --test-reporter=./${driver} ${driver}`;

export const nodeRunner = (project: ProjectFiles, files: JavaScriptFiles): JavaScriptRunner => ({
  files: files.forNode,
  drivers: () => [[driver, bundledDriver("node-driver.cjs")]],
  command: (request) => driverCommand(driverLine, request),
  read: (outcome, _, run) =>
    withSyntaxPlaces(withoutTodoFailures(readEvents(outcome)), project, run),
  plain: {
    fileName: "node.tap",
    line: (results) => `node --test ${joinWords(plainWords(files))} > ${results}`,
    keyOf,
    resultsIn: (reported) =>
      reported.flatMap((test) => (test.class ? [] : plainResultsOf(test, project, files))),
  },
  tryIt(test) {
    // Node 20 matches a name without its suites, and runs a subtest only along with its parent.
    const code = `${files.given.get(test.file)}`;
    const isSuite = (name: string) =>
      new RegExp(`(describe|suite)\\(\\s*.${escapeRegExp(name)}`).test(code);
    const suites = namesOfTest(test).slice(0, -1);
    const outermost = suites.find((name) => !isSuite(name)) ?? test.name;
    return `node --test --test-name-pattern=${patternOf(outermost)} ${quote(test.file)}`;
  },
});

function plainWords({ forNode, given }: JavaScriptFiles): string[] {
  // A forced exit ends a program that has left a timer running, but it loses any tests that a file
  // declares late.
  const mayDeclareLate = forNode.some((file) =>
    /\b(await|then|setTimeout|setImmediate)\b/.test(`${given.get(file)}`),
  );
  const exit = mayDeclareLate ? [] : ["--test-force-exit"];
  return ["--test-concurrency=1", "--test-reporter=tap", ...exit, ...forNode];
}

/** TAP escapes some characters of a name and trims it, so the key has neither escapes nor spaces. */
const keyOfNames = (names: string[]) => names.join(" > ").replace(/\\+[bfnrtv]?|[\s\b]/g, "");

const keyOf = (test: UnitTest) => keyOfNames(namesOfTest(test));

function plainResultsOf(
  { name, suite, outcome, message, details = "" }: ReportedTest,
  { knownTests = [] }: ProjectFiles,
  { forNode, given, isHelper }: JavaScriptFiles,
): PlainResult[] {
  const result = { key: keyOfNames(suite ? [suite, name] : [name]), name, outcome, message };
  // Node reports a suite with no test in it, and a file with none, as one test.
  if (/^type: suite$/m.test(details) && outcome === "passed") return [];
  if (suite || !forNode.includes(name)) return [result];
  // The whole file has failed, so each of its tests is failed here. TAP does not say which file a test is
  // in, so a test with the same name in another file could otherwise pass in its place.
  const own = knownTests.filter(({ file }) => file === name);
  if (own.length > 0)
    return own.map((test) => ({ ...result, key: keyOf(test), outcome: "failed" }));
  // A script that only asserts is a test, which our driver would leave out.
  const isTest = !isHelper(name) && /^\s*assert[.(]/m.test(`${given.get(name)}`);
  return isTest ? [result] : [];
}

/** A test that is marked as todo runs and may fail, and only the reporter learns of that mark. */
function withoutTodoFailures(events: TestEvent[]): TestEvent[] {
  const ends = events.filter((event) => event.event === "end");
  const skipped = new Set(ends.filter(({ isSkipped }) => isSkipped).map(({ id }) => idKey(id)));
  return events.map((event) =>
    event.event === "end" && skipped.has(idKey(event.id))
      ? { ...event, failure: undefined }
      : event,
  );
}

/** Node does not say where an imported module's syntax error is, unless it is asked to check that file. */
async function withSyntaxPlaces(
  events: TestEvent[],
  { own }: ProjectFiles,
  run: RunCommand,
): Promise<TestEvent[]> {
  const failures = events.flatMap((event) =>
    event.event === "end" &&
    event.failure?.message.startsWith("SyntaxError") &&
    event.id.length === 1
      ? event.failure
      : [],
  );
  if (failures.length === 0) return events;
  for (const path of [...own.keys()].filter((name) => /\.[cm]?js$/.test(name))) {
    const script =
      'node --input-type=commonjs --check < "$0" 2> /dev/null || node --input-type=module --check < "$0"';
    const { stdout } = await run({ argv: ["/bin/sh", "-c", script, path] });
    const line = /^\[stdin\]:(\d+)/m.exec(stdout.toString())?.[1];
    for (const { stack, message } of line ? failures : [])
      if (stdout.includes(message)) stack.push({ file: path, line: Number(line) });
  }
  return events;
}
