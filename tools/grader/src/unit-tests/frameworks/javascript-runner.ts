// What the runners of node:test and Jest have in common.

import { escapeRegExp, type TreeEntry } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { quote } from "shlex";
import { idKey } from "../judge/outcome.ts";
import { requestFile } from "./drivers.ts";
import type { TestEvent, UnitTest } from "./events.ts";
import type { Command, PlainCommand, RunRequest, Suite } from "./framework.ts";

export interface JavaScriptRunner extends Pick<Suite, "command" | "read"> {
  /** The provided files in which it looks for tests. */
  files: string[];
  drivers(): [path: string, TreeEntry][];
  /** `line` writes to `results`, which is called `fileName` if it shares a folder with the other runner's. */
  plain: Omit<PlainCommand, "line"> & { line(results: string): string; fileName: string };
  tryIt(test: UnitTest): string;
}

/** Starts a driver with this shell line. `more` is added to what the driver is told. */
export function driverCommand(line: string, request: RunRequest, more = {}): Command {
  const { files, wanted, knownTests } = request;
  return {
    argv: ["/bin/sh", "-c", `export GOLDLEAF_RESULTS="$0"\n${line}`, resultsPath],
    files: requestFile({
      files,
      wanted: wanted?.map(({ id, place }) => ({ id, place })),
      known: knownTests?.filter(({ file }) => files.includes(file)).map(({ id }) => id),
      ...more,
    }),
    stopSignal: "SIGINT",
    reportsLive: true,
  };
}

/** The names of a test's suites, and then its own. */
export const namesOfTest = ({ id }: UnitTest): string[] => id.slice(1, id.at(-1) ? undefined : -1);

export const patternOf = (name: string): string => quote(`^${escapeRegExp(name)}$`);

/**
 * A test may have the same name as a suite beside it, and would then be mistaken for the parent of that
 * suite's tests. So an empty last part is added to its id. In later runs, the drivers are told that id
 * and report it themselves.
 */
export function apartFromSuites(events: TestEvent[]): TestEvent[] {
  const idsOfTests = events.flatMap((event) =>
    event.event === "start" && event.test ? [event.id] : [],
  );
  const parents = new Set(idsOfTests.flatMap((id) => id.map((_, at) => idKey(id.slice(0, at)))));
  const hasNoChildren = (at: number) => {
    const [start, end] = [events[at], events[at + 1]];
    const key = start?.event === "start" && start.test && idKey(start.id);
    return key && parents.has(key) && end?.event === "end" && idKey(end.id) === key;
  };
  return events.map((event, at) =>
    "id" in event && (hasNoChildren(at) || hasNoChildren(at - 1))
      ? { ...event, id: [...event.id, ""] }
      : event,
  );
}
