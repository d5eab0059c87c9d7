// Reads the log of Go's package testing. Nothing that a program prints gets into it.

import { posix } from "node:path";
import type { TestEvent, TestFailure, UnitTest } from "./events.ts";

/** One run of a test or a subtest. */
export interface GoRun {
  name: string;
  verdict?: string;
  /** What the test has logged. */
  said: string;
  subtests: GoRun[];
}

export const testOf = (file: string, name: string): UnitTest => ({
  id: [file, ...name.split("/")],
  file,
  name,
  class: file,
});

/** The outermost tests that have ended. Subtests are in the order in which they started. */
export function readGoLog(log: string): GoRun[] {
  const started: GoRun[] = [];
  const byName = new Map<string, GoRun>();
  const parents = new Map<GoRun, GoRun | undefined>();
  let current: GoRun | undefined;
  for (const entry of log.split("\x16")) {
    const [, action, name = ""] = /^=== (RUN|PAUSE|CONT|NAME) +(.*)/.exec(entry) ?? [];
    if (action === "RUN") {
      const run = { name, said: "", subtests: [] };
      started.push(run);
      byName.set(name, run);
    }
    if (action) current = byName.get(name);
    else if (entry.startsWith("--- ")) readVerdicts(entry, byName, parents);
    else if (current) current.said += entry;
  }
  for (const run of started) parents.get(run)?.subtests.push(run);
  return started.filter((run) => run.verdict && !parents.get(run));
}

/** When an outermost test ends, Go writes its verdict, and below that those of its subtests, indented. */
function readVerdicts(
  entry: string,
  byName: Map<string, GoRun>,
  parents: Map<GoRun, GoRun | undefined>,
): void {
  const path: GoRun[] = [];
  for (const match of entry.matchAll(/^( *)--- (PASS|FAIL|SKIP): (\S+) \(.*\)\n/gm)) {
    const [line, indent = "", verdict, name = ""] = match;
    const run = byName.get(name);
    if (run === undefined) continue;
    const depth = indent.length / 4;
    run.verdict = verdict;
    parents.set(run, path[depth - 1]);
    path[depth] = run;
    if (!name.startsWith("Example")) continue;
    // The rest is what the example has printed, and what it should have.
    run.said = entry.slice(line.length);
    return;
  }
}

/** A test's `place` is the number of each subtest on the way to it. It is known only if all of them ran. */
export function eventsOf(run: GoRun, file: string, place: string | undefined): TestEvent[] {
  const starts = new Set(namesIn(run).flatMap(startsOf));
  const visit = (
    { name, verdict, said, subtests }: GoRun,
    place: string | undefined,
    inherited?: TestFailure,
  ): TestEvent[] => {
    const { id, ...test } = testOf(file, name);
    // A parent fails along with any of its subtests, which must not fail the others.
    const hasFailed = verdict === "FAIL" && subtests.every((subtest) => subtest.verdict !== "FAIL");
    const failure = hasFailed ? failureOf(name, said, file) : inherited;
    const passedOn = hasFailed ? { ...(failure as TestFailure), parent: id.at(-1) } : inherited;
    // The subtest "a" is not the parent of its sibling "a/b", so its id must not be a prefix of that
    // one's.
    if (subtests.length === 0 && starts.has(name)) id.push("");
    const isSkipped = verdict === "SKIP" && subtests.length === 0;
    return [
      { event: "start", id, test: subtests.length > 0 ? undefined : { ...test, place } },
      ...subtests.flatMap((subtest, at) => visit(subtest, place && `${place}/${at + 1}`, passedOn)),
      { event: "end", id, failure, isSkipped },
    ];
  };
  return visit(run, place);
}

const namesIn = (run: GoRun): string[] => [run.name, ...run.subtests.flatMap(namesIn)];

/** For "a/b/c", these are "a" and "a/b". */
const startsOf = (name: string) =>
  [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));

function failureOf(name: string, said: string, file: string): TestFailure {
  if (name.startsWith("Example")) return { kind: "assertion", message: said, stack: [] };
  const [, source, line, message = ""] = / {4}(\S+\.go):(\d+): (.*(?:\n {8}.*)*)/.exec(said) ?? [];
  const stack = source
    ? [{ file: posix.join(posix.dirname(file), source), line: Number(line) }]
    : [];
  return { kind: "assertion", message, stack };
}
