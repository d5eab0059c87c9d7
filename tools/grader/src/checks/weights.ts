// `weights`: shares of a group's points, by the names of its checks.

import { escapeRegExp, GraderError } from "@goldleaf/base";
import type { PreparedGroup } from "./kind.ts";

/** Applies a group's `weights` to its checks and to their results. */
export function withWeights(prepared: PreparedGroup): PreparedGroup {
  const { name: groupName, weights = {}, points } = prepared.group;
  // If two patterns match a check, the one with more literal characters wins.
  const spelt = (pattern: string) => pattern.replaceAll("*", "").length;
  const rules = Object.entries(weights)
    .sort(([a], [b]) => spelt(b) - spelt(a))
    .map(([pattern, weight]) => ({ pattern, weight, fits: matcher(pattern) }));
  const refuse = (problem: string) => new GraderError(`group ${groupName}: ${problem}`);

  const unmatched = rules.filter(({ fits }) => !prepared.checks.some(fits));
  if (unmatched.length > 0) {
    const names = prepared.checks.slice(0, 10).map(({ name }) => name);
    const patterns = unmatched.map(({ pattern }) => `"${pattern}"`).join(", ");
    throw refuse(
      `in weights, nothing matches ${patterns}; its checks have names such as ${names.join(", ")}`,
    );
  }
  const checks = prepared.checks.map((check) => ({
    ...check,
    weight: rules.find(({ fits }) => fits(check))?.weight ?? check.weight,
  }));
  if (points > 0 && checks.every(({ weight }) => weight === 0)) {
    throw refuse("every weight is 0, so its points cannot be earned");
  }

  const weightOf = new Map(checks.map(({ name, weight }) => [name, weight]));
  const run: PreparedGroup["run"] = async (student) =>
    (await prepared.run(student)).map((result) => ({
      ...result,
      weight: weightOf.get(result.name) ?? result.weight,
    }));
  return { ...prepared, checks, run };
}

function matcher(pattern: string) {
  const parts = pattern.split("*").map((part) => escapeRegExp(part));
  const whole = new RegExp(`^${parts.join(".*")}$`, "s");
  return ({ name, aliases = [] }: PreparedGroup["checks"][number]) =>
    [name, ...aliases].some((alias) => whole.test(alias));
}
