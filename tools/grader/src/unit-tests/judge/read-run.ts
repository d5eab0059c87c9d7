// Reads what one process said about its tests.

import { GraderError } from "@goldleaf/base";
import { readStack } from "#languages";
import type { Frame } from "#model";
import type { LineEnding, TestEvent, UnitTest } from "../frameworks/events.ts";
import { idKey, isWithin, type TestOutcome, type TestOutcomes } from "./outcome.ts";

export interface ReadRun {
  outcomes: TestOutcomes;
  /** The files, suites and tests that had started and not ended when the process did, outermost first. */
  open: { id: string[]; isLoading?: boolean }[];
  /** Where the process was as it ended. */
  stack: Frame[];
  isWaiting?: boolean;
  /** Absent if the process ended before the framework had finished. */
  end?: "done" | "pause";
  line?: LineEnding;
}

/** A failure of a file, a class or a suite fails the `tests` within it. */
export function readRun(events: TestEvent[], tests: UnitTest[]): ReadRun {
  const byId = new Map(tests.map((test) => [idKey(test.id), test]));
  const run: ReadRun = { outcomes: new Map(), open: [], stack: [] };
  const { outcomes, open } = run;
  for (const event of events) {
    if (event.event === "start") open.push(event);
    else if (event.event === "broken")
      throw new GraderError(`the framework of the tests failed: ${event.message}`);
    else if (event.event === "stopped")
      Object.assign(run, { stack: stackOf(event), isWaiting: event.isWaiting });
    else if (event.event === "line-ended") Object.assign(run, { end: "done", line: event.line });
    else if (event.event !== "end") run.end = event.event;
    else {
      const { id, failure, isSkipped, score, printed } = event;
      const at = open.findLastIndex((started) => idKey(started.id) === idKey(id));
      const [started] = at === -1 ? [] : open.splice(at, 1);
      const exact = byId.get(idKey(id));
      const reached = exact
        ? [exact]
        : failure || isSkipped
          ? tests.filter((test) => isWithin(test.id, id))
          : [];
      for (const test of reached) {
        const before = outcomes.get(test);
        // A test's first failure stands. If a suite is skipped halfway, the tests that it has already run
        // keep their outcomes.
        if (before?.failure || (before && !failure && !(exact && isSkipped))) continue;
        const during = failure?.parent
          ? { parent: failure.parent }
          : failure && duringOf(test, id, started?.isLoading);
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
  return run;
}

/** Says where a test failed, if the failure was in the `scope` around it and not in the test itself. */
export const duringOf = (
  { id }: UnitTest,
  scope: string[],
  isLoading?: boolean,
): TestOutcome["during"] =>
  isLoading
    ? "loading"
    : scope.length < id.length && scope.length > 0
      ? { parent: (scope.at(-1) as string).replace(/^\[[\w-]+:(.*)\]$/, "$1") }
      : undefined;

export const stackOf = ({ stack, trace }: { stack: Frame[]; trace?: string }): Frame[] => [
  ...stack,
  ...readStack(trace ?? ""),
];
