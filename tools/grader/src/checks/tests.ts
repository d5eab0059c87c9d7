// `tests: LINE`: a check for each of the unit tests that a shell line runs.
import * as z from "zod";
import { text } from "../assignment/values.ts";
import { GraderError } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { mapSettled } from "../base/map-settled.ts";
import type { Program } from "../build/program.ts";
import type { Group } from "../model/assignment.ts";
import type { Tree } from "../model/files.ts";
import type { CheckResult } from "../model/verdict.ts";
import { type CheckContext, defineKind } from "./kind.ts";
import { ownSource } from "./own-source.ts";
import { resultOfTrouble } from "./results.ts";
import { judgeReported, judgeUnreported } from "./tests/judge-test.ts";
import { runTests, type TestRun } from "./tests/run-tests.ts";
import { keyOf, type ListedTest, listOf, namesOf, storedTest } from "./tests/test-list.ts";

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
  },
  needs: ({ tests, alone, testList }) => ({
    solution: testList === undefined,
    shellLines: { tests, ...(alone && { alone }) },
  }),
  mistakes: ({ tests, alone }) =>
    Object.entries({ tests, alone })
      .filter(([, line]) => line?.includes("{results}") === false)
      .map(([key]) => [key, "the line must be told where to write: {results}"]),

  async prepare({ tests: line, alone, testList }, group, context) {
    const { assignment, solution } = context;
    const list = testList ?? (await solutionTests(line, group, context));
    const names = namesOf(list);
    const listed = new Set(list.map(keyOf));
    const hasHidden = list.some((test: ListedTest) => test.visibility);

    const runAlone = (program: Program, test: ListedTest) =>
      runTests(program, alone as string, group, assignment, test);
    const reportsIn = (run: TestRun, test: ListedTest) =>
      run.tests.filter((one) => keyOf(one) === keyOf(test));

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
        (one) =>
          !listed.has(keyOf(one)) && !one.visibility && ["failed", "error"].includes(one.outcome),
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
      studentKeys: { testList: list },
      // The students' copy has no solution with which to tell a faulty `alone` from a faulty program.
      tryThoroughly: () =>
        mapSettled(alone ? list.slice(1) : [], context.workers, (test) => requireAloneWorks(test)),
      async run({ program, workers }) {
        const whole = await runTests(program, line, group, assignment);
        const reports = groupBy(whole.tests, keyOf);
        const own = ownSource(program, assignment, group);
        return mapSettled(list, workers, async (test, index) => {
          const result =
            judgeReported(test, reports.get(keyOf(test)) ?? [], own) ??
            (await unreported(program, test, whole, own).catch((error) =>
              resultOfTrouble(test.name, error),
            ));
          return { ...result, ...checks[index] };
        });
      },
    };
  },
});

async function solutionTests(
  line: string,
  group: Group,
  { assignment, solution, warn }: CheckContext,
) {
  const run = await runTests(solution as Program, line, group, assignment);
  const list = listOf(run, group.name);
  const tell = (text: string) => warn(`group ${group.name}: ${text}`);
  if (
    run.ending &&
    run.tests.every(({ outcome }) => outcome === "passed" || outcome === "skipped")
  ) {
    tell(
      `with the solution no test fails, but the line does, so tests may be missing from these ${list.length}`,
    );
  }
  const unweighted = list.filter(({ weight }) => weight === undefined);
  if (unweighted.length > 0 && unweighted.length < list.length && !group.weights) {
    tell(
      `"${unweighted[0]?.name}" has no weight, so it weighs 1 here and 0 on Gradescope; give it one under \`weights\``,
    );
  }
  if (
    list.some(({ visibility }) => visibility) &&
    !group.provide &&
    assignment.submission.provide
  ) {
    tell(
      "it has hidden tests, but students can read every file of submission.provide; move the tests to the group's own `provide`",
    );
  }
  return list;
}
