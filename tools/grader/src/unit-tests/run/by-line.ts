// `tests: LINE`: a check for each of the unit tests that a shell line runs.

import { GraderError, mapSettled, type Tree } from "@goldleaf/base";
import type { Program } from "#build";
import {
  type CheckContext,
  ownSource,
  type PreparedGroup,
  resultOf,
  resultOfTrouble,
} from "#checks";
import { type CheckResult, type Group, keyOf } from "#model";
import { judgeReported, judgeUnreported } from "../judge/judge-test.ts";
import { isFailure, reportFinder } from "../judge/parent-failures.ts";
import { runTests, type TestRun } from "./run-tests.ts";
import { exitStatusOf, listWithWarnings, steadyRun } from "./solution-run.ts";
import { type ListedTest, namesOf } from "./test-list.ts";

interface LineKeys {
  tests: string;
  alone?: string;
  testList?: ListedTest[];
  solutionExits?: number;
}

export async function prepareByLine(
  { tests: line, alone, testList, solutionExits }: LineKeys,
  group: Group,
  context: CheckContext,
): Promise<Omit<PreparedGroup, "group">> {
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

  /**
   * A test that does not exist runs none of the student's functions. If asking for one goes wrong just
   * as the first test does, and not with the solution, then the hand-in fails as it is loaded.
   */
  async function runThatCannotLoad(program: Program): Promise<TestRun | undefined> {
    const first = list[0] as ListedTest;
    const absent = { ...first, name: "goldleaf_no_such_test" };
    const symptomOf = ({ ending, tests }: TestRun) =>
      JSON.stringify([ending, tests.filter(isFailure).length]);
    if (solution === undefined || list.length < 3) return undefined;
    const [real, probe] = [await runAlone(program, first), await runAlone(program, absent)];
    const isAlike = reportsIn(real, first).length === 0 && symptomOf(real) === symptomOf(probe);
    return isAlike && symptomOf(probe) !== symptomOf(await runAlone(solution, absent))
      ? real
      : undefined;
  }

  async function unreported(
    program: Program,
    test: ListedTest,
    whole: TestRun,
    own: Tree,
    isRunAlone: boolean,
  ): Promise<CheckResult> {
    const run = isRunAlone ? await runAlone(program, test) : whole;
    const result = isRunAlone && judgeReported(test, reportsIn(run, test), own);
    if (result) return result;
    if (isRunAlone) await requireAloneWorks(test, false);
    const stray = run.tests.find(
      (one) => !listed.has(keyOf(one)) && !one.visibility && isFailure(one),
    );
    // What the whole line printed may quote a hidden test.
    return judgeUnreported(
      test.name,
      hasHidden ? { ...run, log: "", problem: run.problem && "they are damaged" } : run,
      stray,
      own,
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
      const cannotLoad =
        alone && judged.every((one) => one === undefined) && (await runThatCannotLoad(program));
      return mapSettled(list, workers, async (test, index) => {
        const result =
          judged[index] ??
          (await unreported(
            program,
            test,
            cannotLoad || whole,
            own,
            Boolean(alone) && !cannotLoad,
          ).catch((error) => resultOfTrouble(test.name, error)));
        return { ...result, ...checks[index] };
      });
    },
  };
}
