// Grades each part of a group, and checks that cutting out the hidden tests has not changed a verdict. A
// run on the solution shows only that the remaining tests can be passed, and not that they are as strict
// as before.

import type { Program } from "#build";
import type { CheckResult } from "#model";
import type { UnitTest } from "./frameworks/events.ts";
import { type GradedGroup, gradeTests } from "./grade-tests.ts";
import type { Part } from "./run/parts.ts";
import type { TestSetup } from "./run/setup.ts";

type Results = Map<UnitTest, CheckResult>;

/** `whole` is the group with its files as they are. */
export async function gradeParts(
  program: Program,
  parts: Part[],
  whole: TestSetup,
  group: GradedGroup,
): Promise<Results> {
  const all = parts.at(-1)?.tests ?? [];
  const results: Results = new Map();
  for (const part of parts) {
    const own = await gradeTests(program, part, group);
    const uncut = (tests: UnitTest[]) =>
      gradeTests(
        program,
        { ...part, tests, setup: whole, whyExposed: "its files are whole" },
        group,
      );
    // The run of all the tests is needed anyway, so it is compared first. It may differ only because of
    // state that a hidden test has left, so a difference is confirmed by running just this part's tests
    // with the whole files.
    const isInDoubt = part.setup !== whole && differing(own, await uncut(all)).length > 0;
    const corrected = isInDoubt ? differing(own, await uncut(part.tests)) : [];
    for (const [test, result] of [...own, ...corrected]) results.set(test, result);
  }
  return results;
}

/** Lists the results in `theirs` whose status or credit differs from that in `ours`. */
const differing = (ours: Results, theirs: Results) =>
  [...theirs].filter(([test, { status, credit }]) => {
    const other = ours.get(test);
    return status !== other?.status || credit !== other.credit;
  });
