// Checks on the solution that tests still work after their files have been cut.

import type { Program } from "#build";
import type { UnitTest } from "../frameworks/events.ts";
import type { TestOutcomes } from "../judge/outcome.ts";
import { openSuite } from "./open-suite.ts";
import { runSuite } from "./run-suite.ts";
import type { TestSetup } from "./setup.ts";

const answers = new WeakMap<Program, Map<string, Promise<TestOutcomes>>>();

/** Returns undefined in the students' copy, which has no solution and gives no official grade. */
export async function runOnSolution(
  tests: UnitTest[],
  setup: TestSetup,
): Promise<TestOutcomes | undefined> {
  const { solution } = setup.context;
  if (solution === undefined) return undefined;
  const known = answers.get(solution) ?? new Map<string, Promise<TestOutcomes>>();
  const key = [setup.key, ...tests.map(({ id }) => id)].join("\0");
  const running = known.get(key) ?? runOnCopy(solution, tests, setup);
  answers.set(solution, known.set(key, running));
  return running;
}

/**
 * Runs on a copy of the solution whose sandboxes are freed at once, since a class may cut the files in
 * many different ways.
 */
async function runOnCopy(solution: Program, tests: UnitTest[], setup: TestSetup) {
  const copy = solution.copyWithoutRuns({ withBuilds: true });
  try {
    return await runSuite(tests, await openSuite(copy, setup));
  } finally {
    await copy.close();
  }
}
