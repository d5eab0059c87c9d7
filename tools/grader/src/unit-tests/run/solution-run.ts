// What the solution's run says about a group of unit tests.

import { GraderError, groupBy, mapSettled } from "@goldleaf/base";
import type { Program } from "#build";
import type { CheckContext } from "#checks";
import { type Assignment, type Group, keyOf, type ReportedTest } from "#model";
import { runTests, type TestRun } from "./run-tests.ts";
import { type ListedTest, listOf } from "./test-list.ts";

/**
 * The guard that the tests are steady: the solution is run twice. Tests whose names or verdicts differ
 * from run to run would fail right programs by chance, so they are refused.
 */
export async function steadyRun(
  solution: Program,
  line: string,
  group: Group,
  assignment: Assignment,
): Promise<TestRun> {
  const [first, second] = (await mapSettled([false, true], 2, (rerun) =>
    runTests(solution, line, group, assignment, { rerun }),
  )) as [TestRun, TestRun];
  const [before, after] = [first, second].map(({ tests }) => groupBy(tests, keyOf)) as [
    Reports,
    Reports,
  ];
  const verdictOf = (same: ReportedTest[] = []) =>
    same
      .map(({ outcome, score }) => (score === undefined ? outcome : `${outcome} with ${score}`))
      .sort()
      .join(" and ");
  for (const [key, [test]] of [...before, ...after]) {
    requireSameVerdict(
      test?.name ?? "",
      verdictOf(before.get(key)),
      verdictOf(after.get(key)),
      group,
    );
  }
  // If the line fails only now and then, that failure would look like a student's doing.
  return first.ending ? first : second;
}

/** A verdict is empty if that run did not have the test. */
export function requireSameVerdict(name: string, once: string, again: string, group: Group): void {
  if (once === again) return;
  const how =
    once && again
      ? `"${name}" ${once} in one, and ${again} in the other. Seed or remove whatever it leaves to chance`
      : `only one of them has the test "${name}". A test's name must not hold a time, an address or an unseeded random value`;
  throw new GraderError(
    `group ${group.name}: two runs of the tests with the solution differ: ${how}.`,
  );
}

type Reports = Map<string, ReportedTest[]>;

/** Undefined if a signal or a limit ended the line. */
export function exitStatusOf({ ending }: TestRun): number | undefined {
  if (ending === undefined) return 0;
  return ending.by === "status" ? (ending.exitCode ?? undefined) : undefined;
}

/** The group's tests. Staff are warned of whatever in the solution's run is likely to surprise them. */
export function listWithWarnings(
  run: TestRun,
  group: Group,
  { assignment, warn }: CheckContext,
): ListedTest[] {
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
  const extra = run.tests.find(({ weight, score = 0 }) => weight === 0 && score > 0);
  if (extra)
    tell(
      `"${extra.name}" gives points beyond its maximum of 0, which are not counted; put it in a group with \`bonus: true\``,
    );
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
    tell(exposedTests);
  }
  return list;
}

export const exposedTests =
  "it has hidden tests, but students can read every file of submission.provide; move the tests to the group's own `provide`";
