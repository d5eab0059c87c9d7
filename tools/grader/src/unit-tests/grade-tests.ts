// Grades one program with a group's unit tests.

import { partOf } from "@goldleaf/base";
import type { Program } from "#build";
import { resultOf, resultOfTrouble } from "#checks";
import { secrecyLevel, type TestSecrecy } from "#disclosure";
import { type CheckResult, hasFailed } from "#model";
import type { UnitTest } from "./frameworks/events.ts";
import { requireAloneWorks } from "./guards/alone-line.ts";
import { disputedTests } from "./guards/second-opinion.ts";
import { unexplainedExit } from "./guards/unexplained-exit.ts";
import { judgeOutcome } from "./judge/judge-outcome.ts";
import type { TestOutcome } from "./judge/outcome.ts";
import { bodyOfTest } from "./judge/test-body.ts";
import { faultLog } from "./judge/test-log.ts";
import { repeatOf } from "./repeat.ts";
import type { FoundTests } from "./run/find-tests.ts";
import { openSuite } from "./run/open-suite.ts";
import type { Part } from "./run/parts.ts";
import { runFittingTests } from "./run/run-fitting-tests.ts";
import { watchTests } from "./run/watch-test.ts";

export interface GradedGroup {
  secrecy: TestSecrecy;
  found: FoundTests;
}

/** A result for each of the part's own tests. */
export async function gradeTests(
  program: Program,
  { own, tests, setup, whyExposed }: Part,
  { secrecy, found }: GradedGroup,
): Promise<Map<UnitTest, CheckResult>> {
  const open = await openSuite(program, setup);
  const { outcomes, rescued, cutSetup } = await runFittingTests(tests, program, setup);
  const unexplained = unexplainedExit(outcomes, found, secrecy);
  if (unexplained) return new Map(own.map((test) => [test, { ...unexplained, name: test.name }]));

  const quotable = { ...open.project, tree: partOf(open.project.tree, secrecy.mayQuote) };
  const judged = await Promise.all(
    own.map(async (test) => {
      const outcome = outcomes.get(test) as TestOutcome;
      const result = judgeOutcome(test, outcome, quotable, secrecy.isBesideSecrets(test));
      const showsBody =
        secrecyLevel(test, setup.group) === 1 && !test.hidesErrors && outcome.during !== "loading";
      const body = showsBody && hasFailed(result) && (await bodyOfTest(test, outcome, quotable));
      return body ? { ...result, log: [result.log, body].filter(Boolean).join("\n") } : result;
    }),
  );
  const disputed = await disputedTests(outcomes, program, setup);
  const passed = own.filter((_, at) => judged[at]?.status === "passed");
  const watched = await watchTests(passed, program, cutSetup);

  const results = new Map<UnitTest, CheckResult>();
  for (const [at, test] of own.entries()) {
    const { verdict, instrument } = watched.get(test) ?? {};
    const whole = verdict
      ? { ...resultOf(test.name, verdict.status, verdict.cause), log: faultLog(verdict.fault) }
      : (judged[at] as CheckResult);
    const result =
      whyExposed && hasFailed(whole) ? withoutDetails(whole, outcomes.get(test)) : whole;
    const repeat = hasFailed(result)
      ? repeatOf(
          test,
          open.project,
          rescued.has(test) ? cutSetup : setup,
          secrecy,
          instrument,
          whyExposed ? undefined : outcomes.get(test)?.failure,
        )
      : undefined;
    try {
      if (outcomes.get(test)?.isUnreported)
        await requireAloneWorks(test, setup, { withLog: false });
      results.set(test, { ...(disputed.has(test) ? asDisputed(result) : result), repeat });
    } catch (error) {
      results.set(test, resultOfTrouble(test.name, error));
    }
  }
  return results;
}

/** The program could have read a hidden test, and could have copied it into any message or output. */
const withoutDetails = (result: CheckResult, { during }: TestOutcome = {}): CheckResult => ({
  ...result,
  cause: { kind: "details-withheld", isLoading: during === "loading" },
  log: undefined,
});

/** Two runners disagree, so only a person can say whether the test has passed. */
const asDisputed = (result: CheckResult): CheckResult => ({
  ...result,
  status: "error",
  cause: { kind: "disputed", status: result.status, cause: result.cause },
});
