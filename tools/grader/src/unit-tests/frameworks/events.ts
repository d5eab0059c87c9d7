// What a run of tests reports. A driver writes each event as a line of JSON, at the moment that it happens.

import { cut } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import * as z from "zod";
import { searchable } from "#languages";
import type { BadEnding, Frame } from "#model";

const frame = z.object({ file: z.string(), line: z.number(), function: z.string().optional() });

/**
 * The `stack` has its innermost frame first. A driver may instead give a `trace` as its language prints
 * it.
 */
const where = { stack: z.array(frame), trace: z.string().optional() };

/** A cell of a notebook that did not run to its end. It would have set the `names`. */
const failedCell = frame.extend({
  /** The cell's error. If it was `stopped`, this continues a sentence that starts with "A cell". */
  message: z.string(),
  stopped: z.enum(["timed-out", "memory-limit", "output-limit", "crashed"]).optional(),
  names: z.array(z.string()),
});

const failure = z.object({
  kind: z.enum(["assertion", "error", "exit"]),
  message: z.string(),
  ...where,
  /** The framework's own account of the failure. It is shown in place of the one that Goldleaf writes. */
  details: z.string().optional(),
  /** The name of the enclosing suite or test, if this test failed only because that one did. */
  parent: z.string().optional(),
  cells: z.array(failedCell).optional(),
  /**
   * For a test of equality, `call` is the student's side as it is written in the test. Both values are as
   * the language prints them.
   */
  compared: z
    .object({ call: z.string(), isCall: z.boolean(), expected: z.string(), actual: z.string() })
    .optional(),
  /**
   * The names that the test's file imports and the student has not written yet, although this test does
   * not need them.
   */
  unwritten: z.array(z.object({ file: z.string(), name: z.string() })).optional(),
});

/**
 * The path to a test, starting from the outermost file, class or suite. A shorter path stands for all the
 * tests below it.
 */
const id = z.array(z.string());

const about = z.object({
  file: z.string(),
  name: z.string(),
  class: z.string().optional(),
  suite: z.string().optional(),
  /** The function's name, where the test is shown under another. */
  method: z.string().optional(),
  /**
   * The test's position in its file, such as the second row of test_area, in a form that a student's code
   * cannot change.
   */
  place: z.string().optional(),
  /** Its name in the results of the plain command, where that does not follow from its id. */
  reportedAs: z.string().optional(),
  weight: z.number().min(0).optional(),
  /** How often a shell line reports it, if that is more than once. Tests of one name make one check. */
  times: z.int().min(1).optional(),
  /** It has `@hide_errors`, so no failure may show anything of it. */
  hidesErrors: z.boolean().optional(),
  visibility: z.enum(["hidden", "after_due_date", "after_published"]).optional(),
});

export const unitTest = about.extend({ id });

const driverEvent = z.discriminatedUnion("event", [
  z.object({
    event: z.literal("start"),
    id,
    test: about.optional(),
    isLoading: z.boolean().optional(),
  }),
  z.object({
    event: z.literal("end"),
    id,
    failure: failure.optional(),
    isSkipped: z.boolean().optional(),
    /** The missing library that caused the skip. */
    lacks: z.string().optional(),
    /** The points that the test itself awarded, out of its weight. */
    score: z.number().optional(),
    printed: z.string().optional(),
  }),
  /** Where the process was as it ended. With `isWaiting`, it waited for something that could never come. */
  z.object({ event: z.literal("stopped"), ...where, isWaiting: z.boolean().optional() }),
  /** The driver itself has failed. */
  z.object({ event: z.literal("broken"), message: z.string() }),
  /** The run is over. After a `pause`, the other tests need a new process. */
  z.object({ event: z.enum(["done", "pause"]) }),
]);

/** How a shell line ended. It reports only at its end, so nothing says in which test it stopped. */
export interface LineEnding {
  ending?: BadEnding;
  /** Why its results cannot be read. */
  problem?: string;
  /** A failure under a name that matches no test, which is how runners report a file that does not load. */
  otherFailure?: TestFailure;
  /** Whether it reported any test, and any failure. */
  hasTests: boolean;
  hasFailures: boolean;
  log: string;
}

export type TestEvent = z.output<typeof driverEvent> | { event: "line-ended"; line: LineEnding };
export type TestFailure = z.output<typeof failure>;
export type UnitTest = z.output<typeof unitTest>;

/** Any text that is not an event is read as a stack that the language printed as the process ended. */
export function readEvents({ results = [], stdout }: Outcome): TestEvent[] {
  if (results === "too-large") return [{ event: "broken", message: "its report is too large" }];
  const lines = results.flatMap((file) => file.toString().split(/(?<=\n)/));
  // A process that is killed may leave half of its last line.
  const isEvent = (line: string) => line.startsWith('{"') && line.endsWith("}\n");
  const trace = `${lines.filter((line) => !isEvent(line)).join("")}\n${searchable(stdout)}`;
  return [{ event: "stopped", stack: [], trace }, ...lines.filter(isEvent).map(eventIn)];
}

/** An unreadable event is reported as `broken` and never dropped, since it may be a test's only report. */
function eventIn(line: string): TestEvent {
  let json: { id?: unknown; test?: { name?: unknown } };
  try {
    json = JSON.parse(line);
  } catch {
    return { event: "broken", message: `this report is not JSON: ${cut(line.trim(), 300)}` };
  }
  const { data, error } = driverEvent.safeParse(json, { reportInput: true });
  if (data) return data;
  const [{ path, input, message }] = error.issues as [z.core.$ZodIssue];
  const name = json.test?.name ?? [json.id].flat().at(-1) ?? "a test";
  const value = cut(JSON.stringify(input) ?? "missing", 100);
  return {
    event: "broken",
    message: `the ${String(path.at(-1) ?? "report")} of ${name} is ${value}, which Goldleaf cannot read (${message})`,
  };
}

/** The events of a process that ran one test to its end. */
export const ranAlone = (
  { id, ...test }: UnitTest,
  end: { failure?: TestFailure; isSkipped?: boolean; printed?: string },
): TestEvent[] => [{ event: "start", id, test }, { event: "end", id, ...end }, { event: "done" }];

/** The events of a process that ended in the middle of its one test. */
export const stoppedAlone = ({ id, ...test }: UnitTest, stack: Frame[]): TestEvent[] => [
  { event: "start", id, test },
  { event: "stopped", stack },
];
