// Finds the tests that a program passes in both their real and their decoy form.

import type { Program } from "#build";
import { resultOf } from "#checks";
import type { CheckResult } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import { hasPassed } from "../judge/outcome.ts";
import { runWithCuts } from "../run/run-fitting-tests.ts";
import { runOnSolution } from "../run/run-on-solution.ts";
import { givenFiles, type TestSetup } from "../run/setup.ts";
import { blamedChanges, type Decoys, withChanges } from "./make-decoys.ts";

/** Returns the results with each test that also passes its decoy marked as failed. */
export async function withDecoysChecked(
  results: Map<UnitTest, CheckResult>,
  program: Program,
  decoys: Decoys,
): Promise<Map<UnitTest, CheckResult>> {
  const passed = [...results.keys()].filter((test) => results.get(test)?.status === "passed");
  const unearned = await unearnedAmong(passed, program, decoys);
  return new Map(
    [...results].map(([test, result]) => {
      if (unearned.includes(test))
        return [test, resultOf(result.name, "wrong-output", { kind: "passes-decoy" })];
      const lacksDecoy = passed.includes(test) && !decoys.changesOf.has(test);
      return [test, lacksDecoy ? { ...result, lacksDecoy } : result];
    }),
  );
}

/**
 * Each round clears at least one test. Tests that are still suspects after this many rounds are cleared
 * too.
 */
const maxRounds = 4;

export async function unearnedAmong(
  passed: UnitTest[],
  program: Program,
  { tests, real, changesOf, changes, setup: usual }: Decoys,
): Promise<UnitTest[]> {
  async function passing(some: UnitTest[], setup: TestSetup, isRepeat: boolean) {
    if (some.length === 0) return [];
    const { outcomes } = await runWithCuts(tests, program, setup, {
      isRepeat,
      wantsVerdictsOnly: true,
    });
    return some.filter((test) => hasPassed(test, outcomes.get(test)));
  }

  const checkable = passed.filter((test) => changesOf.has(test));
  const passingDecoys = await passing(checkable, usual, false);
  let suspects = await passing(passingDecoys, real, true);
  // A test that fails its decoy stops early, and so leaves a different state for the tests after it.
  // The proof is therefore a run in which only the suspects have decoys, and they all pass.
  for (let round = 0; round < maxRounds && suspects.length > 0; round++) {
    const own = changes.filter((change) =>
      suspects.some((test) => changesOf.get(test)?.includes(change)),
    );
    const decoy = own.length === changes.length ? usual : withChanges(real, own);
    const still = await passing(suspects, decoy, true);
    if (still.length === suspects.length) {
      const ofSolution = (await runOnSolution(tests, decoy)) ?? new Map();
      const failed = blamedChanges(ofSolution, own, givenFiles(real));
      return suspects.filter((test) => failed.has(test));
    }
    suspects = still;
  }
  return [];
}
