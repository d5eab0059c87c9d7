// What a run of tests reports. A driver writes each event as a line of JSON, at the moment that it happens.

import type { Outcome } from "@goldleaf/sandbox";
import * as z from "zod";
import { searchable } from "#languages";
import type { Frame } from "#model";

const frame = z.object({ file: z.string(), line: z.number(), function: z.string().optional() });

/** Innermost first. A driver may give the `trace` as its language prints it instead. */
const place = { stack: z.array(frame), trace: z.string().optional() };

const failure = z.object({
  kind: z.enum(["assertion", "error", "exit"]),
  message: z.string(),
  ...place,
});

/** The path to a test, from the outermost file, class or suite. A shorter path stands for all the tests below it. */
const id = z.array(z.string());

const about = z.object({
  file: z.string(),
  name: z.string(),
  class: z.string().optional(),
  suite: z.string().optional(),
  /** The function's name, where the test is shown under another. */
  method: z.string().optional(),
  weight: z.number().min(0).optional(),
  visibility: z.enum(["hidden", "after_due_date", "after_published"]).optional(),
});

export const unitTest = about.extend({ id });

const event = z.discriminatedUnion("event", [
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
    /** The points that the test gave by itself, out of its weight. */
    score: z.number().optional(),
    printed: z.string().optional(),
  }),
  /** Where the process was as it ended. With `isWaiting`, it waited for something that could never come. */
  z.object({ event: z.literal("stopped"), ...place, isWaiting: z.boolean().optional() }),
  /** The driver itself has failed. */
  z.object({ event: z.literal("broken"), message: z.string() }),
  /** The run is over. After a `pause`, the other tests need a new process. */
  z.object({ event: z.enum(["done", "pause"]) }),
]);

export type TestEvent = z.output<typeof event>;
export type TestFailure = z.output<typeof failure>;
export type UnitTest = z.output<typeof unitTest>;

/** Text that is no event is a stack which the language itself printed as the process ended. */
export function readEvents({ results = [], stdout }: Outcome): TestEvent[] {
  const lines =
    results === "too-large" ? [] : results.flatMap((file) => file.toString().split("\n"));
  const read = lines.map((line) => eventIn(line));
  const trace = [...lines.filter((_, at) => !read[at]), searchable(stdout)].join("\n");
  return [{ event: "stopped", stack: [], trace }, ...read.flatMap((one) => one ?? [])];
}

function eventIn(line: string): TestEvent | undefined {
  try {
    return event.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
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
