// The guard on a shell line that fails although no test did. Something went wrong that its results do
// not show, so no grade can be read from them.

import { resultOf } from "#checks";
import type { TestSecrecy } from "#disclosure";
import type { CheckResult } from "#model";
import { haveAllPassed, type TestOutcomes } from "../judge/outcome.ts";
import type { FoundTests } from "../run/find-tests.ts";

/** The result that every test then gets. A line that fails with the solution too is let be. */
export function unexplainedExit(
  outcomes: TestOutcomes,
  { exitStatus }: FoundTests,
  secrecy: TestSecrecy,
): CheckResult | undefined {
  const tests = [...outcomes.keys()];
  // Tests that were run alone have lines of their own, and a crash has explained the first.
  const [line, ...others] = new Set([...outcomes.values()].map((outcome) => outcome.line));
  if (!line?.ending || line.hasFailures || others.length > 0) return undefined;
  if (exitStatus !== 0 || !haveAllPassed(tests, outcomes)) return undefined;
  return {
    ...resultOf("", "error", { kind: "unexplained", ending: line.ending }),
    log: secrecy.secretPaths.size > 0 ? undefined : line.log,
  };
}
