// Warns staff about anything in the solution's run of a group that is likely to surprise them.

import { cut } from "@goldleaf/base";
import type { Group } from "#model";
import type { UnitTest } from "./frameworks/events.ts";
import type { FoundTests } from "./run/find-tests.ts";
import type { Part } from "./run/parts.ts";
import type { TestSetup } from "./run/setup.ts";

export function warningsAbout(
  { skipped, whyUnchecked, hasUnexplainedExit, overMaximum }: FoundTests,
  tests: UnitTest[],
  { group, framework }: TestSetup,
): string[] {
  const unweighted = tests.filter(({ weight }) => weight === undefined).map(({ name }) => name);
  const isMixed = tests.some(({ weight }) => weight) && unweighted.length > 0 && !group.weights;
  const effect = framework.defaultWeight ? "weigh 1 here, and 0 on Gradescope" : "earn none";
  return [
    skipped.length > 0 &&
      `the solution skips these tests, so they count for nobody: ${cut(skipped.join(", "), 600)}`,
    whyUnchecked &&
      `this group is unchecked. Goldleaf could not compare its tests with ${framework.title}'s own command, because ${whyUnchecked}`,
    hasUnexplainedExit &&
      `with the solution no test fails, but the line does, so tests may be missing from these ${tests.length}`,
    overMaximum &&
      `"${overMaximum}" gives points beyond its maximum of 0, which are not counted; put it in a group with \`bonus: true\``,
    isMixed && `other tests have points, so these ${effect}: ${cut(unweighted.join(", "), 300)}`,
  ].flatMap((text) => (text ? `group ${group.name}: ${text}` : []));
}

export const warningsAboutParts = (parts: Part[], group: Group): string[] =>
  parts.flatMap(({ whyExposed }) =>
    whyExposed
      ? `group ${group.name}: its tests must run beside the hidden ones, because ${whyExposed}. So students read only whether each test passed. To give them the details, put the hidden tests in files of their own`
      : [],
  );
