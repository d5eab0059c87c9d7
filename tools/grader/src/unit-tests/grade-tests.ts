// Grades one program with a group's unit tests.

import { partOf } from "@goldleaf/base";
import type { Program } from "#build";
import { resultOf, resultOfTrouble } from "#checks";
import type { TestSecrecy } from "#disclosure";
import { type CheckResult, hasFailed } from "#model";
import type { UnitTest } from "./frameworks/events.ts";
import { requireAloneWorks } from "./guards/alone-line.ts";
import { disputedTests } from "./guards/second-opinion.ts";
import { unexplainedExit } from "./guards/unexplained-exit.ts";
import { judgeOutcome } from "./judge/judge-outcome.ts";
import type { TestOutcome } from "./judge/outcome.ts";
import { faultLog } from "./judge/test-log.ts";
import { repeatOf } from "./repeat.ts";
import type { FoundTests } from "./run/find-tests.ts";
import { openSuite } from "./run/open-suite.ts";
import { runFittingTests } from "./run/run-fitting-tests.ts";
import type { TestSetup } from "./run/setup.ts";
import { watchTests } from "./run/watch-test.ts";

export interface GradedGroup {
  setup: TestSetup;
  tests: UnitTest[];
  secrecy: TestSecrecy;
  found: FoundTests;
}

/** A result for each of the group's tests, in their order. */
export async function gradeTests(
  program: Program,
  { setup, tests, secrecy, found }: GradedGroup,
): Promise<CheckResult[]> {
  const open = await openSuite(program, setup);
  const { outcomes, rescued, cutSetup } = await runFittingTests(tests, program, setup);
  const unexplained = unexplainedExit(outcomes, found, secrecy);
  if (unexplained) return tests.map(({ name }) => ({ ...unexplained, name }));

  const quotable = { ...open.project, tree: partOf(open.project.tree, secrecy.mayQuote) };
  const judged = tests.map((test) =>
    judgeOutcome(test, outcomes.get(test) as TestOutcome, quotable, secrecy.isBesideSecrets(test)),
  );
  const disputed = await disputedTests(outcomes, program, setup);
  const passed = tests.filter((_, at) => judged[at]?.status === "passed");
  const watched = await watchTests(passed, program, cutSetup);

  const results: CheckResult[] = [];
  for (const [at, test] of tests.entries()) {
    const { verdict, instrument } = watched.get(test) ?? {};
    const result = verdict
      ? { ...resultOf(test.name, verdict.status, verdict.cause), log: faultLog(verdict.fault) }
      : (judged[at] as CheckResult);
    const repeat = hasFailed(result)
      ? repeatOf(test, open.project, rescued.has(test) ? cutSetup : setup, secrecy, instrument)
      : undefined;
    try {
      if (outcomes.get(test)?.isUnreported)
        await requireAloneWorks(test, setup, { withLog: false });
      results.push({ ...(disputed.has(test) ? asDisputed(result) : result), repeat });
    } catch (error) {
      results.push(resultOfTrouble(test.name, error));
    }
  }
  return results;
}

/** Two runners disagree, so only a person can say whether the test has passed. */
const asDisputed = (result: CheckResult): CheckResult => ({
  ...result,
  status: "error",
  cause: { kind: "disputed", status: result.status, cause: result.cause },
});
