// `tests: LINE`: a check for each of the unit tests that a shell line runs.

import { GraderError, mapSettled, type Tree } from "@goldleaf/base";
import * as z from "zod";
import { text } from "#assignment";
import type { Program } from "#build";
import { type CheckResult, keyOf } from "#model";
import { defineKind } from "./kind.ts";
import { ownSource } from "./own-source.ts";
import { resultOf, resultOfTrouble } from "./results.ts";
import { judgeReported, judgeUnreported } from "./tests/judge-test.ts";
import { isFailure, reportFinder } from "./tests/parent-failures.ts";
import { runTests, type TestRun } from "./tests/run-tests.ts";
import { exitStatusOf, listWithWarnings, steadyRun } from "./tests/solution-run.ts";
import { type ListedTest, namesOf, storedTest } from "./tests/test-list.ts";

export const tests = defineKind({
  key: "tests",
  keys: {
    tests: text.describe(
      "A shell line that runs unit tests, and writes JUnit XML, TAP or results.json to {results}.",
    ),
    alone: text
      .optional()
      .describe("The same for just the test $TEST_NAME (or $TEST_PATTERN) of $TEST_CLASS."),
    testList: z
      .array(storedTest)
      .min(1)
      .optional()
      .describe("In the students' copy: the solution's tests."),
    solutionExits: z
      .int()
      .optional()
      .describe("In the students' copy: the exit status of `tests` with the solution."),
  },
  needs: ({ tests, alone, testList }) => ({
    solution: testList === undefined,
    shellLines: { tests, ...(alone && { alone }) },
  }),
  mistakes: ({ tests, alone }) =>
    Object.entries({ tests, alone })
      .filter(([, line]) => line?.includes("{results}") === false)
      .map(([key]) => [key, "the line must be told where to write: {results}"]),

  async prepare({ tests: line, alone, testList, solutionExits }, group, context) {
    const { assignment, solution } = context;
    const solved = solution && (await steadyRun(solution, line, group, assignment));
    const list: ListedTest[] = testList ?? listWithWarnings(solved as TestRun, group, context);
    const exitStatus = solved ? exitStatusOf(solved) : solutionExits;
    const names = namesOf(list);
    const listed = new Set(list.map(keyOf));
    const hasHidden = list.some((test: ListedTest) => test.visibility);

    const runAlone = (program: Program, test: ListedTest) =>
      runTests(program, alone as string, group, assignment, { only: test, listed });
    const reportsIn = (run: TestRun, test: ListedTest) => reportFinder(run.tests, listed)(test);

    /** A test that is lost because `alone` cannot run it is not the student's loss. */
    async function requireAloneWorks(test: ListedTest, withLog = true) {
      const run = solution && (await runAlone(solution, test));
      if (run === undefined || judgeReported(test, reportsIn(run, test))) return;
      throw new GraderError(
        `group ${group.name}: with the solution, "alone" does not report the test ${test.name}\n${withLog ? run.log : ""}`.trimEnd(),
      );
    }
    if (alone) await requireAloneWorks(list[0] as ListedTest);

    async function unreported(
      program: Program,
      test: ListedTest,
      whole: TestRun,
      own: Tree,
    ): Promise<CheckResult> {
      const run = alone ? await runAlone(program, test) : whole;
      const result = alone && judgeReported(test, reportsIn(run, test), own);
      if (result) return result;
      if (alone) await requireAloneWorks(test, false);
      const stray = run.tests.find(
        (one) => !listed.has(keyOf(one)) && !one.visibility && isFailure(one),
      );
      // What the whole line printed may quote a hidden test.
      return judgeUnreported(
        test.name,
        hasHidden ? { ...run, log: "", problem: run.problem && "they are damaged" } : run,
        stray,
      );
    }

    const checks = list.map((test: ListedTest, i) => ({
      ...(names[i] as (typeof names)[0]),
      weight: test.weight ?? 1,
      visibility: test.visibility,
    }));
    return {
      checks,
      studentKeys: { testList: list, solutionExits: exitStatus },
      // The students' copy has no solution with which to tell a faulty `alone` from a faulty program.
      tryThoroughly: () =>
        mapSettled(alone ? list.slice(1) : [], context.workers, (test) => requireAloneWorks(test)),
      async passesAll({ program }) {
        const { tests: reported } = await runTests(program, line, group, assignment, { listed });
        const reportsOf = reportFinder(reported, listed);
        return list.every((test) => judgeReported(test, reportsOf(test))?.status === "passed");
      },
      async run({ program, workers }) {
        const whole = await runTests(program, line, group, assignment, { listed });
        const reportsOf = reportFinder(whole.tests, listed);
        const own = ownSource(program, assignment, group);
        const judged = list.map((test) => judgeReported(test, reportsOf(test), own));
        const isAllPassed =
          judged.every((one) => one?.status === "passed") && !whole.tests.some(isFailure);
        if (whole.ending && exitStatus === 0 && isAllPassed) {
          // Something went wrong that the results do not show, so no grade can be read from them.
          const cause = { kind: "unexplained", ending: whole.ending } as const;
          const log = hasHidden ? undefined : whole.log;
          return checks.map((check) => ({
            ...resultOf(check.name, "error", cause),
            ...check,
            log,
          }));
        }
        return mapSettled(list, workers, async (test, index) => {
          const result =
            judged[index] ??
            (await unreported(program, test, whole, own).catch((error) =>
              resultOfTrouble(test.name, error),
            ));
          return { ...result, ...checks[index] };
        });
      },
    };
  },
});
