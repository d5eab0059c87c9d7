// Checks a compiled solution for undefined behavior. One that overflows, or reads uninitialized memory,
// can give the same answer every time and still be wrong.
import { once } from "@goldleaf/base";
import type { Case, Group } from "#model";
import { CaseRunner } from "../case-runner.ts";
import type { CheckContext } from "../check-context.ts";

/**
 * Only the sanitizers detect an overflow, and only valgrind detects uninitialized memory. The sanitizers
 * go first, because they are quicker.
 */
const checkers = ["sanitize", "memcheck"];

export async function cleanlinessOf(given: Case[], group: Group, context: CheckContext) {
  const { solution, reference, instruments, assignment } = context;
  const isCompiled =
    solution?.recipe.file !== undefined &&
    solution === reference &&
    !given.some(({ own }) => own?.run);

  /** Returns false if this instrument cannot be used on the solution. */
  async function findsFault(key: string, testCase: Case): Promise<boolean> {
    const checker = instruments.get(key);
    if (!isCompiled || !checker || (await checker.whyUnusable())) return false;
    const runner = new CaseRunner(solution, context);
    const { verdict } = await runner.try(
      testCase,
      { ...group, allowsLeaks: true },
      { instruments: [key] },
    );
    return verdict.status === "memory-error";
  }
  async function findsFaultInAll(key: string): Promise<boolean> {
    for (const testCase of given.slice(0, 2)) if (!(await findsFault(key, testCase))) return false;
    return given.length > 0;
  }

  // With a validator, the group may be worth points. If an instrument rejected every input, every student
  // would get those points.
  const hasValidator = assignment.validator !== undefined;
  const refusesAll = new Map(checkers.map((key) => [key, once(() => findsFaultInAll(key))]));
  return {
    isAlwaysUnclean: !hasValidator && (await refusesAll.get("memcheck")?.()) === true,
    async isClean(testCase: Case): Promise<boolean> {
      for (const key of checkers)
        if ((await findsFault(key, testCase)) && !(hasValidator && (await refusesAll.get(key)?.())))
          return false;
      return true;
    },
  };
}
