// Explains two faults that cost a program every point, although it seems right to its author.

import { asksForInput, searchable } from "#languages";
import type { Trial } from "#model";
import { checksOfRun, type GradedRun } from "../graded-run.ts";
import { scoresNothing } from "./symptoms.ts";

/**
 * Detects a program that prints the right output in every visible case, and then fails by reading past
 * the end of its input.
 */
export function explainEnding(run: GradedRun): string | undefined {
  const checks = checksOfRun(run).filter(
    ({ hidden, group }) => !hidden && group.source.cases.length > 0,
  );
  const trials = checks.flatMap(({ status, trial }) => (status === "crashed" && trial) || []);
  if (trials.length === 0 || trials.length < checks.length || !trials.every(hasPrintedAll))
    return undefined;
  return trials.every(({ outcome }) => asksForInput(searchable(outcome.stderr)))
    ? 'Your program prints the expected output, and then asks for more input, but the grader gives no more. Remove a last "press Enter" if you have one, and see that your loop stops when it should'
    : undefined;
}

function hasPrintedAll({ testCase, outcome }: Trial): boolean {
  const expected = `${testCase.expected.get("stdout") ?? ""}`.trim();
  return expected !== "" && `${outcome.stdout}`.trimStart().startsWith(expected);
}

/**
 * Detects a function that lacks a `return`. It often seems to work without optimisation, so its author
 * may never have seen it fail.
 */
export function explainMissingReturn(run: GradedRun): string | undefined {
  const warning =
    /^(\S+?:\d+):\d+: warning: .*(?:control reaches end|no return statement|does not return a value).*\[-Wreturn-type\]$/m.exec(
      run.buildWarnings ?? "",
    );
  return warning && scoresNothing(run)
    ? `The compiler warns that the function which ends at ${warning[1]} can reach its end without a \`return\`. That can make a program fail here although it works on your computer`
    : undefined;
}
