// Gets a second opinion on tests that did not build, load or report. Our driver may be at fault, so the
// framework's plain command is run on the same files.

import { groupBy } from "@goldleaf/base";
import type { Program } from "#build";
import { statusOf } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { TestOutcome, TestOutcomes } from "../judge/outcome.ts";
import { runPlain } from "../run/run-plain.ts";
import type { TestSetup } from "../run/setup.ts";

/** The tests that never ran under our driver, and that the plain command passes. */
export async function disputedTests(
  outcomes: TestOutcomes,
  program: Program,
  setup: TestSetup,
): Promise<Set<UnitTest>> {
  const neverRan = [...outcomes].filter(([, outcome]) => hasNeverRun(outcome));
  if (neverRan.length === 0 || [...outcomes.values()].some(wouldStopAgain)) return new Set();
  const plain = await runPlain(program, setup);
  if (plain === undefined) return new Set();
  const byKey = groupBy(plain.results, ({ key }) => key);
  const { keyOf } = plain.command;
  const namesakes = groupBy(setup.knownTests ?? [...outcomes.keys()], (test) => keyOf(test));
  function passes(test: UnitTest): boolean {
    const key = keyOf(test);
    const results = byKey.get(key) ?? [];
    // A test of the same name in another file must not pass in place of one that did not run.
    const isEachReported = results.length >= (namesakes.get(key)?.length ?? 1);
    return isEachReported && results.every(({ outcome }) => outcome === "passed");
  }
  return new Set(neverRan.map(([test]) => test).filter(passes));
}

const hasNeverRun = ({ unbuilt, isUnreported, during }: TestOutcome) =>
  unbuilt !== undefined || isUnreported || during === "loading";

/**
 * Whether the plain command would be stopped too. It runs every test in one process, which a hang, a
 * limit or an exit would end.
 */
function wouldStopAgain({ stopped, failure, line }: TestOutcome): boolean {
  if (failure?.kind === "exit" || line?.ending?.by === "limit") return true;
  if (stopped === undefined) return false;
  const { ending, isWaiting, stack } = stopped;
  // A driver reports where the student's code called exit. If no such place is reported, the exit is
  // unexplained.
  const isOwnExit = ending.by === "status" && stack.length > 0;
  return isWaiting || isOwnExit || ["timed-out", "memory-limit"].includes(statusOf(ending));
}
