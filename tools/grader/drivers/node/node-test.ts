// Runs one file of node:test's tests. It is the main script, and the test runner's reporter too.
// A reporter hears of a test only some time after it ran, so hooks report each as it starts and ends.
import { afterEach, beforeEach, type TestContext } from "node:test";
import type { TestEvent } from "node:test/reporters";
import { pathToFileURL } from "node:url";
import { emit, emitStart, idOf, idOfTest, isWanted, reportExits, request } from "./events.ts";
import { failureOf } from "./failure.ts";
import { placeOf } from "./node-places.ts";

const file = request.files[0] as string;
const unwanted = new Error("this test is not to be run");
const exit = process.exit.bind(process);
// A test may mock the timers.
const { setTimeout } = globalThis;

type Failure = Error & { failureType?: string };

/** node:test wraps what a test throws in an error of its own. */
const thrownIn = (error: Failure): unknown => (error.failureType ? (error.cause ?? error) : error);

/**
 * A parent fails when its children do, and a test is cancelled when its parent ends. Neither counts as the
 * test's own failure.
 */
const isOwnFailure = (error?: Failure | null): error is Failure =>
  !!error &&
  thrownIn(error) !== unwanted &&
  !/^(subtestsFailed|cancelledByParent)$/.test(error.failureType ?? "");

/** The tests that have started and not ended. */
const running = new Set<object>();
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
    const fullName = [...path.slice(0, data.nesting), data.name].join(" > ");
    const id = (data.details.type === "suite" ? idOf : idOfTest)(file, fullName);
    const error = type === "test:fail" ? data.details.error : undefined;
    const reason = data.skip ?? data.todo;
    if (reason !== undefined && reason !== false) {
      const lacks = /Cannot find (?:module|package) '([@\w][^']*)'/.exec(`${reason}`)?.[1];
      emit({ event: "end", id, isSkipped: true, lacks });
    } else if (isOwnFailure(error)) emit({ event: "end", id, failure: failureOf(thrownIn(error)) });
    // An assertion that the test did not wait for gets a moment in which to fail.
    if (data.nesting === 0 && --unfinished === 0) setTimeout(finishIfIdle, 10);
  }
  yield "";
}

/** Stands in for a stream's `write`. A program may wait for the callback. */
function discard(...args: unknown[]): true {
  const done = args.at(-1);
  if (typeof done === "function") process.nextTick(done);
  return true;
}

async function run() {
  Error.stackTraceLimit = 40;
  process.stdout.write = process.stderr.write = discard;
  reportExits(process);
  process.on("beforeExit", () => {
    if (running.size === 0 && isLoaded) return;
    // Nothing is left that could ever let the test go on.
    isAbandoned = true;
    emit({ event: "stopped", stack: [], isWaiting: true });
    exit(1);
  });
  beforeEach((context) => {
    const { fullName, name } = context as TestContext;
    const test = { id: idOfTest(file, fullName), place: placeOf(fullName, name) };
    if (!isWanted(test)) throw unwanted;
    running.add(context);
    emitStart(test, name);
  });
  afterEach((context) => {
    const { fullName, error } = context as TestContext & { error?: Failure };
    if (!running.delete(context)) return;
    const failure = isOwnFailure(error) ? failureOf(thrownIn(error)) : undefined;
    emit({ event: "end", id: idOfTest(file, fullName), failure });
  });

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
