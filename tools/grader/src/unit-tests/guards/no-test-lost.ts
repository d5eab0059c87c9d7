// Checks that no test is lost. On the solution, our driver and the framework's plain command must find
// the same tests, and give them the same verdicts.

import { count, cut, GraderError, groupBy } from "@goldleaf/base";
import { stringify } from "yaml";
import type { UnitTest } from "../frameworks/events.ts";
import type { PlainCommand, PlainResult } from "../frameworks/framework.ts";
import { hasPassed, type TestOutcomes } from "../judge/outcome.ts";
import type { PlainRun } from "../run/run-plain.ts";
import type { TestSetup } from "../run/setup.ts";

/**
 * Throws if the two disagree. Otherwise it returns the reason, if any, why the plain command could not
 * confirm every test.
 */
export function requireNoTestLost(
  ours: TestOutcomes,
  { command, results, trouble }: PlainRun,
  { group, framework }: Pick<TestSetup, "group" | "framework">,
): string | undefined {
  if (trouble) return trouble;
  const tests = [...ours.keys()];
  const byKey = groupBy(tests, command.keyOf);
  const ran = groupBy(
    results.filter(({ outcome }) => outcome !== "skipped"),
    ({ key }) => key,
  );
  const plain = `${framework.title}'s own command`;
  const refuse = (what: string) =>
    new GraderError(
      `group ${group.name}: with the solution, ${what}\n${howToGradeWith(command, tests)}`,
    );

  const lost = [...ran].flatMap(([key, same]) => (byKey.has(key) ? [] : (same[0] as PlainResult)));
  if (lost.length > 0)
    throw refuse(
      `${plain} runs ${count(lost.length, "test")} that Goldleaf would leave out: ${listOf(lost)}.`,
    );
  const skipped = new Set(results.map(({ key }) => key).filter((key) => !ran.has(key)));
  for (const [key, same] of byKey) {
    const { name } = same[0] as UnitTest;
    // The plain command knows nothing of part credit.
    const passes = same.every((test) => hasPassed(test, { ...ours.get(test), score: undefined }));
    const failure = ran.get(key)?.find(({ outcome }) => outcome !== "passed");
    if (skipped.has(key)) throw refuse(`Goldleaf runs the test ${name}, but ${plain} skips it.`);
    if (passes && failure) {
      const said = failure.message ? ` (${cut(failure.message, 200)})` : "";
      throw refuse(`the test ${name} passes in Goldleaf, but fails under ${plain}${said}.`);
    }
    if (!passes && ran.has(key) && !failure)
      throw refuse(`the test ${name} fails in Goldleaf, but passes under ${plain}.`);
  }
  const unreported = tests.filter((test) => !ran.has(command.keyOf(test)));
  return unreported.length > 0 ? `it does not report ${listOf(unreported)}` : undefined;
}

/**
 * If our driver could not run the solution, but the plain command passes it, this adds that command to
 * the error.
 */
export function withPlainLine(
  error: unknown,
  plain: PlainRun | undefined,
  { framework }: Pick<TestSetup, "framework">,
): unknown {
  const ran = plain?.results.filter(({ outcome }) => outcome !== "skipped") ?? [];
  const passes = ran.length > 0 && ran.every(({ outcome }) => outcome === "passed");
  if (!(plain && passes && error instanceof GraderError) || ran.length < plain.results.length)
    return error;
  const fact = `Under ${framework.title}'s own command, the solution passes ${count(ran.length, "test")}: ${listOf(ran)}.`;
  return new GraderError([error.message, fact, howToGradeWith(plain.command, [])].join("\n"));
}

function howToGradeWith({ line, advice }: PlainCommand, tests: UnitTest[]): string {
  const key = stringify({ tests: line }, { lineWidth: 0 }).trimEnd().replace(/^/gm, "  ");
  const hasMarks = tests.some(({ weight, visibility }) => weight !== undefined || visibility);
  const caution =
    "That line does not report the tests' own points and visibility. Give the points under `weights`, and move hidden tests to a hidden group.";
  return ["To grade with that command, give the group this line:", key, advice, hasMarks && caution]
    .filter(Boolean)
    .join("\n");
}

const listOf = (tests: { name: string }[]) => cut(tests.map(({ name }) => name).join(", "), 300);
