// The tests that a group consists of. They are the solution's, since a student's run may omit any.

import { GraderError, groupBy } from "@goldleaf/base";
import * as z from "zod";
import { describeEnding, keyOf, type ReportedTest, type Visibility } from "#model";
import type { TestRun } from "./run-tests.ts";

export const storedTest = z.strictObject({
  name: z.string(),
  class: z.string().optional(),
  suite: z.string().optional(),
  weight: z.number().min(0).optional(),
  /** How often it is reported, where that is more than once. Tests of one name make one check. */
  times: z.int().min(1).optional(),
});

export type ListedTest = z.output<typeof storedTest> & { visibility?: Visibility };

/** A test that even the solution skips is no part of the group. */
export function listOf({ tests, problem, ending, log }: TestRun, groupName: string): ListedTest[] {
  const refuse = (what: string) =>
    new GraderError(`group ${groupName}: with the solution, ${what}\n${log}`.trimEnd());
  if (problem) throw refuse(`the tests' results cannot be read: ${problem}`);
  if (ending && ending.by !== "status")
    throw refuse(`the line of the tests ${describeEnding(ending)}`);
  const ran = tests.filter(({ outcome }) => outcome !== "skipped");
  if (ran.length === 0)
    throw refuse("no test is reported in {results}, as JUnit XML, TAP or Gradescope's JSON");

  return [...groupBy(ran, keyOf).values()].map((same) => {
    const { name, class: className, suite } = same[0] as ReportedTest;
    const weights = same.flatMap(({ weight }) => weight ?? []);
    return {
      name,
      class: className,
      suite,
      weight: weights.length > 0 ? weights.reduce((sum, weight) => sum + weight) : undefined,
      times: same.length > 1 ? same.length : undefined,
      visibility: same.find(({ visibility }) => visibility)?.visibility,
    };
  });
}

/** The name of each test's check: its own if no other has that, or else with its class or suite. */
export function namesOf(tests: ListedTest[]): { name: string; aliases: string[] }[] {
  const candidates = tests.map(({ name, class: className, suite }) => [
    name,
    ...(className ? [`${className}.${name}`] : []),
    ...(suite ? [`${suite} > ${name}`] : []),
    [suite, className, name].join(" > "),
  ]);
  const uses = groupBy(
    candidates.flatMap((names) => [...new Set(names)]),
    (name) => name,
  );
  return candidates.map((names, index) => ({
    name: names.find((name) => uses.get(name)?.length === 1) ?? `${names[0]} (${index + 1})`,
    // JUnit 5 adds brackets to a method's name.
    aliases: names.flatMap((name) => [name, name.replace(/\(\)$/, "")]),
  }));
}
