// Runs one file of node:test's tests. It is the main script, and the test runner's reporter too.
// A reporter hears of a test only some time after it ran, so hooks report each as it starts and ends.
import { appendFileSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { afterEach, beforeEach, type TestContext } from "node:test";
import type { TestEvent } from "node:test/reporters";
import { pathToFileURL } from "node:url";

interface Request {
  files: [string];
  wanted?: string[][];
  isJest: boolean;
}

const results = process.argv.splice(2)[0] as string;
const {
  files: [file],
  wanted,
  isJest,
}: Request = JSON.parse(readFileSync(".goldleaf/request", "utf8"));
const wantedOrAround =
  wanted && new Set(wanted.flatMap((id) => id.map((_, at) => id.slice(0, at + 1).join("\0"))));
const unwanted = new Error("this test is not to be run");
const exit = process.exit.bind(process);

const emit = (event: object) => appendFileSync(results, `${JSON.stringify(event)}\n`);
const idOf = (fullName: string) => [file, ...fullName.split(" > ")];

type Failure = Error & { failureType?: string; code?: string };

/** node:test wraps what a test throws in an error of its own. */
const thrownIn = (error: Failure): unknown => (error.failureType ? (error.cause ?? error) : error);

function failureOf(thrown: unknown) {
  const error: Failure = thrown instanceof Error ? thrown : new Error(String(thrown));
  const isAssertion = error.name === "AssertionError" || "matcherResult" in error;
  const message = isAssertion ? error.message : `${error.name}: ${error.message}`;
  return {
    kind: isAssertion ? "assertion" : "error",
    message: message.slice(0, 2000),
    trace: error.stack?.slice(-6000),
    stack: [],
  };
}

/** A parent fails along with its children, and a test is cancelled for what another did. Neither is news. */
const isOwnFailure = (error?: Failure | null): error is Failure =>
  !!error &&
  thrownIn(error) !== unwanted &&
  !/^(subtestsFailed|cancelledByParent)$/.test(error.failureType ?? "");

let isLoaded = false;
let unfinished = 0;
let isAbandoned = false;

function finishIfIdle() {
  if (!isLoaded || unfinished > 0 || isAbandoned) return;
  emit({ event: "done" });
  // The student's code may have left a timer or a socket open.
  exit(0);
}

async function* report(events: AsyncIterable<TestEvent>) {
  const path: string[] = [];
  for await (const { type, data } of events) {
    if (type === "test:enqueue" && data.nesting === 0) unfinished++;
    if (type === "test:start") path.splice(data.nesting, path.length, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const id = idOf([...path.slice(0, data.nesting), data.name].join(" > "));
    const error = type === "test:fail" ? data.details.error : undefined;
    if (data.skip || data.todo) emit({ event: "end", id, isSkipped: true });
    else if (isOwnFailure(error)) emit({ event: "end", id, failure: failureOf(thrownIn(error)) });
    // An assertion that the test did not wait for gets a moment in which to fail.
    if (data.nesting === 0 && --unfinished === 0) setTimeout(finishIfIdle, 10);
  }
  yield "";
}

async function run() {
  Error.stackTraceLimit = 40;
  process.stdout.write = process.stderr.write = () => true;
  process.exit = (status) => {
    emit({ event: "stopped", stack: [], trace: new Error().stack });
    return exit(status);
  };
  let running = 0;
  process.on("beforeExit", () => {
    if (running === 0 && isLoaded) return;
    // Nothing is left that could ever let the test go on.
    isAbandoned = true;
    emit({ event: "stopped", stack: [], isWaiting: true });
    exit(1);
  });
  beforeEach((context) => {
    const { fullName, name } = context as TestContext;
    const id = idOf(fullName);
    if (wantedOrAround?.has(id.join("\0")) === false) throw unwanted;
    running++;
    emit({
      event: "start",
      id,
      test: { file, name, suite: id.slice(1, -1).join(" > ") || undefined },
    });
  });
  afterEach((context) => {
    const { fullName, error } = context as TestContext & { error?: Failure };
    const id = idOf(fullName);
    if (wantedOrAround?.has(id.join("\0")) === false) return;
    running--;
    emit({
      event: "end",
      id,
      failure: isOwnFailure(error) ? failureOf(thrownIn(error)) : undefined,
    });
  });

  if (isJest) createRequire(resolve(file))("@jest/globals").install();
  emit({ event: "start", id: [file], isLoading: true });
  try {
    await import(pathToFileURL(file).href);
    emit({ event: "end", id: [file] });
  } catch (error) {
    emit({ event: "end", id: [file], failure: failureOf(error) });
    unfinished = 0;
  }
  isLoaded = true;
  setTimeout(finishIfIdle, 10);
}

module.exports = report;
void run();
