// Grades each part of a group, and guards against a cut that changes a verdict. The solution only shows
// that the cut tests can be passed, and not that they ask as much of every program as before.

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
    // The run of all the tests is made in any case. It may differ merely through state that a hidden test has left.
    const isInDoubt = part.setup !== whole && differing(own, await uncut(all)).length > 0;
    const corrected = isInDoubt ? differing(own, await uncut(part.tests)) : [];
    for (const [test, result] of [...own, ...corrected]) results.set(test, result);
  }
  return results;
}

/** Those of `theirs` that have another verdict than `ours`. */
const differing = (ours: Results, theirs: Results) =>
  [...theirs].filter(([test, { status, credit }]) => {
    const other = ours.get(test);
    return status !== other?.status || credit !== other.credit;
  });
