// Tells staff of the tests that a submission passes whatever they expect.

import { count } from "@goldleaf/base";
import type { Check } from "#model";

/** With this many passed decoys, the tests that have none are in doubt too. */
const manyDecoys = 3;
const maxNamed = 5;

export function describeUnearned(checks: Check[]): string[] {
  const unearned = checks.filter(({ cause }) => cause?.kind === "passes-decoy");
  if (unearned.length === 0) return [];
  const unchecked = checks.filter(({ lacksDecoy }) => lacksDecoy);
  const [passes, fails] =
    unearned.length === 1
      ? ["passes when its expected answer is", "it counts"]
      : ["pass when their expected answers are", "they count"];
  const found = `${count(unearned.length, "test")} also ${passes} changed, so ${fails} as failed: ${named(unearned)}. Read the code, since this can happen by accident or on purpose`;
  if (unearned.length < manyDecoys || unchecked.length === 0) return [found];
  return [
    found,
    `The points for ${count(unchecked.length, "other test")} were given, but could not be checked in that way: ${named(unchecked)}`,
  ];
}

function named(checks: Check[]): string {
  const names = checks.slice(0, maxNamed).map(({ name }) => name);
  const more = checks.length - names.length;
  return `${names.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
