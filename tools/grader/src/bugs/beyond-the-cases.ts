// Uses the failures that `vary` groups found in a class to suggest new cases, and to warn that the
// solution may be wrong.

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

/**
 * Lists each varied input with the students who fail it and pass everything else. The input that
 * catches the most students comes first.
 */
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

/**
 * Finds the fewest inputs that together catch every student. It starts with a greedy choice, and looks
 * for a better one for `maxSteps` steps.
 */
function fewestThatCover(catches: Catch[]): Catch[] {
  let best: Catch[] | undefined;
  let steps = 0;
  (function extend(chosen: Catch[], left: Set<string>): void {
    if (left.size === 0) best = chosen;
    if (left.size === 0 || (best && (chosen.length + 1 >= best.length || steps++ > maxSteps)))
      return;
    const gain = ({ names }: Catch) => names.filter((name) => left.has(name)).length;
    // Take the student whom the fewest inputs catch. Any answer must include one of those inputs.
    const ways = groupBy(
      catches.flatMap((candidate) =>
        candidate.names.filter((name) => left.has(name)).map((name) => ({ name, candidate })),
      ),
      ({ name }) => name,
    );
    const [fewest = []] = [...ways.values()].sort((a, b) => a.length - b.length);
    for (const { candidate } of fewest.sort((a, b) => gain(b.candidate) - gain(a.candidate))) {
      if (best && chosen.length + 1 >= best.length) return;
      extend(
        [...chosen, candidate],
        new Set([...left].filter((name) => !candidate.names.includes(name))),
      );
    }
  })([], new Set(catches.flatMap(({ names }) => names)));
  return (best ?? []).sort((a, b) => b.names.length - a.names.length);
}

/** The solution is questioned only if at least this many students pass every other check. */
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
