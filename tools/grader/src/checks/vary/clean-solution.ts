// A solution that reads memory which it never set can be steady all the same, and its answer is still garbage.
import type { Case, Group } from "#model";
import { CaseRunner } from "../case-runner.ts";
import type { CheckContext } from "../check-context.ts";

/** Whether valgrind finds an error in the solution on each of these cases. False where it cannot look. */
export async function isUncleanOnAll(
  cases: Case[],
  group: Group,
  context: CheckContext,
): Promise<boolean> {
  const { solution, reference, instruments } = context;
  const checker = instruments.get("memcheck");
  const isCompiled =
    solution?.recipe.file !== undefined &&
    solution === reference &&
    !cases.some(({ own }) => own?.run);
  if (!isCompiled || cases.length === 0 || !checker || (await checker.whyUnusable())) return false;
  const runner = new CaseRunner(solution, context);
  for (const testCase of cases) {
    const { verdict } = await runner.try(
      testCase,
      { ...group, allowsLeaks: true },
      { instruments: ["memcheck"] },
    );
    if (verdict.status !== "memory-error") return false;
  }
  return true;
}
