// Checks that the tests are deterministic. A test whose name or verdict differs between two runs of the
// solution would fail correct programs by chance.

import { GraderError } from "@goldleaf/base";
import type { Group } from "#model";
import { hasPassed, idKey, type TestOutcomes } from "../judge/outcome.ts";

export function requireSteady(first: TestOutcomes, second: TestOutcomes, group: Group): void {
  const [before, after] = [verdictsOf(first), verdictsOf(second)];
  for (const [key, { name }] of [...before, ...after]) {
    const [once, again] = [before.get(key)?.verdict, after.get(key)?.verdict];
    if (once === again) continue;
    const how =
      once && again
        ? `"${name}" ${once} in one, and ${again} in the other. Use a fixed seed, or remove the randomness from that test`
        : `only one of them has the test "${name}". A test's name must not hold a time, an address or an unseeded random value`;
    throw new GraderError(
      `group ${group.name}: two runs of the tests with the solution differ: ${how}.`,
    );
  }
}

const verdictsOf = (outcomes: TestOutcomes) =>
  new Map(
    [...outcomes].map(([test, outcome]) => {
      const words = [
        hasPassed(test, outcome) ? "passed" : "failed",
        test.times && `${test.times} times`,
        outcome.score !== undefined && `with ${outcome.score}`,
      ];
      return [idKey(test.id), { name: test.name, verdict: words.filter(Boolean).join(" ") }];
    }),
  );
