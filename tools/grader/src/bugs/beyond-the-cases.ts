// What the `vary` groups have shown about the cases, and about the solution.

import { groupBy } from "@goldleaf/base";
import {
  type Assignment,
  type Doubt,
  type Group,
  hasFailed,
  isStoredCase,
  isVaried,
  type Result,
  type SuggestedCase,
  type VariedCase,
} from "#model";
import { bySize } from "./cross-try.ts";
import type { FailureProfile, TestInput } from "./failure-profile.ts";

/** Whether the submission passes every check that is worth points, apart from the `vary` groups. */
export function passesTheRest({ checks, stopped }: Result, groups: Group[]): boolean {
  const varied = groups.filter(isVaried).map(({ name }) => name);
  return (
    !stopped &&
    checks.every((check) => !check.counts || !hasFailed(check) || varied.includes(check.group))
  );
}

export const isCaughtOnlyByVarying = (result: Result, groups: Group[]): boolean =>
  passesTheRest(result, groups) &&
  result.checks.some(
    (check) =>
      hasFailed(check) &&
      check.status !== "error" &&
      groups.some((group) => isVaried(group) && group.name === check.group),
  );

interface Catch {
  testInput: TestInput<VariedCase>;
  names: string[];
}

const isMadeByVarying = ({ failure }: TestInput) =>
  failure.kind !== "test" && !isStoredCase(failure);

/** For each input, who among those whom only `vary` caught was seen to fail it. The most first. */
function catchesOf(
  results: Result[],
  profiles: Map<string, FailureProfile>,
  groups: Group[],
): Catch[] {
  const failures = results
    .filter((result) => isCaughtOnlyByVarying(result, groups))
    .flatMap(({ submission: name }) =>
      [...(profiles.get(name)?.findings.values() ?? [])].map(({ testInput }) => ({
        testInput,
        name,
      })),
    )
    .filter(({ testInput }) => isMadeByVarying(testInput));
  return [...groupBy(failures, ({ testInput }) => testInput.key).values()]
    .map((same) => ({
      testInput: same[0]?.testInput as TestInput<VariedCase>,
      names: same.map(({ name }) => name),
    }))
    .sort((a, b) => b.names.length - a.names.length || bySize(a.testInput, b.testInput));
}

export function suggestCases(
  results: Result[],
  profiles: Map<string, FailureProfile>,
  { groups, args, validator }: Assignment,
): SuggestedCase[] {
  return fewestThatCover(catchesOf(results, profiles, groups)).map(({ testInput, names }) => ({
    failure: testInput.failure,
    hidden: testInput.group.hidden,
    isValidated: validator !== undefined,
    usualArgs: args,
    catches: names,
  }));
}

const maxSteps = 20_000;

/** The fewest inputs that catch everyone. The search starts greedily, and improves on that for `maxSteps` steps. */
function fewestThatCover(catches: Catch[]): Catch[] {
  let best: Catch[] | undefined;
  let steps = 0;
  (function extend(chosen: Catch[], left: Set<string>): void {
    if (left.size === 0) best = chosen;
    if (left.size === 0 || (best && (chosen.length + 1 >= best.length || steps++ > maxSteps)))
      return;
    const gain = ({ names }: Catch) => names.filter((name) => left.has(name)).length;
    // One of the inputs that the hardest student to catch fails has to be among them.
    const ways = groupBy(
      catches.flatMap((one) =>
        one.names.filter((name) => left.has(name)).map((name) => ({ name, one })),
      ),
      ({ name }) => name,
    );
    const [fewest = []] = [...ways.values()].sort((a, b) => a.length - b.length);
    for (const { one } of fewest.sort((a, b) => gain(b.one) - gain(a.one))) {
      if (best && chosen.length + 1 >= best.length) return;
      extend([...chosen, one], new Set([...left].filter((name) => !one.names.includes(name))));
    }
  })([], new Set(catches.flatMap(({ names }) => names)));
  return (best ?? []).sort((a, b) => b.names.length - a.names.length);
}

/** A majority of fewer than this many says little. */
const leastPassing = 3;
const maxDoubts = 3;

export function doubtsOf(
  results: Result[],
  profiles: Map<string, FailureProfile>,
  { groups }: Assignment,
): Doubt[] {
  const passing = results.filter((result) => passesTheRest(result, groups)).length;
  return catchesOf(results, profiles, groups)
    .filter(({ names }) => passing >= leastPassing && names.length > passing / 2)
    .slice(0, maxDoubts)
    .map(({ testInput, names }) => ({
      failure: testInput.failure,
      differing: names.length,
      passing,
    }));
}
