import { hasPartGoldens } from "#compare";
import { type AskOptions, answerTo, type Refusal } from "#instructor";
import type { Case, Group } from "#model";
import { comparisonFor } from "#model";
import type { CheckContext } from "./check-context.ts";
import { judgeCase, runCase } from "./run-case.ts";

/** The exit codes by which a validator accepts an input. Validators from programming contests use 42. */
const legal = [0, 42];

export type NewCase = { testCase: Case } | Refusal;

export type Draft = Pick<Case, "name" | "input" | "only" | "own" | "exitCode">;

/**
 * Makes a case of a new input, or says why that is not valid. `outputs` are the ones that the
 * reference must leave. Without them, they are stdout and every file that it writes.
 */
export async function newCase(
  draft: Draft,
  group: Group,
  { assignment, instructor, reference }: CheckContext,
  outputs?: string[],
  options?: AskOptions,
): Promise<NewCase> {
  if (assignment.validator !== undefined) {
    const { exitCode } = await instructor.runOn(assignment.validator, draft.input, group);
    if (!legal.includes(exitCode ?? -1)) return { refusal: "the validator refuses it" };
  }
  if (reference === undefined) return { refusal: "there is no reference" };

  const comparison = comparisonFor(draft, group.comparison);
  if (hasPartGoldens(comparison))
    return { refusal: `the reference cannot write a golden for \`compare: ${comparison.mode}\`` };
  const { checker, interact } = comparison;
  const answer = interact
    ? { expected: new Map() }
    : await answerTo(reference, draft, group, outputs, options);
  if ("refusal" in answer) return { ...answer, refusal: `the reference ${answer.refusal}` };
  const testCase = { ...draft, ...answer };
  if (checker === undefined && interact === undefined) return { testCase };

  // If not even the reference satisfies the instructor's judge, no student could be expected to.
  const toRun = { testCase, group, instructor };
  const { status, cause } = await judgeCase(await runCase(reference, toRun), toRun);
  if (status === "passed") return { testCase };
  return {
    refusal: cause?.kind === "trouble" ? cause.reason : `the reference's own run is ${status}`,
  };
}
