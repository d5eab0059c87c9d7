// Detects a shell line that fails although none of its tests did. Its results do not show what went
// wrong, so they cannot be used for a grade.

import { resultOf } from "#checks";
import type { TestSecrecy } from "#disclosure";
import type { CheckResult } from "#model";
import { haveAllPassed, type TestOutcomes } from "../judge/outcome.ts";
import type { FoundTests } from "../run/find-tests.ts";

/** Returns the result that every test then gets. A line that also fails with the solution is accepted. */
export function unexplainedExit(
  outcomes: TestOutcomes,
  { exitStatus }: FoundTests,
  secrecy: TestSecrecy,
): CheckResult | undefined {
  const tests = [...outcomes.keys()];
  // This applies only if all tests ran in one line. If some were rerun alone, a crash already explains
  // why the first line failed.
  const [line, ...others] = new Set([...outcomes.values()].map((outcome) => outcome.line));
  if (!line?.ending || line.hasFailures || others.length > 0) return undefined;
  if (exitStatus !== 0 || !haveAllPassed(tests, outcomes)) return undefined;
  return {
    ...resultOf("", "error", { kind: "unexplained", ending: line.ending }),
    log: secrecy.secretPaths.size > 0 ? undefined : line.log,
  };
}
