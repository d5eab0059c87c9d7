// What the `vary` groups have shown about the cases, and about the solution.
import { groupBy } from "../../base/group-by.ts";
import type { Assignment, Group } from "../../model/assignment.ts";
import type { Doubt, Result, SuggestedCase } from "../../model/report.ts";
import { hasFailed } from "../../model/verdict.ts";
import type { Behaviour, Probe } from "./behaviour.ts";
import { bySize } from "./cross-try.ts";

export const isVaried = ({ source }: Group): boolean => source.borrowed !== undefined;

/** Whether it passes all that counts, the `vary` groups aside. */
function passesTheRest({ checks, stopped }: Result, groups: Group[]): boolean {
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
  probe: Probe;
  names: string[];
}

/** For each input, who among those whom only `vary` caught was seen to fail it. The most first. */
function catchesOf(
  results: Result[],
  behaviours: Map<string, Behaviour>,
  groups: Group[],
): Catch[] {
  const failures = results
    .filter((result) => isCaughtOnlyByVarying(result, groups))
    .flatMap(({ submission: name }) =>
      [...(behaviours.get(name)?.findings.values() ?? [])].map(({ probe }) => ({ probe, name })),
    )
    .filter(({ probe }) => !probe.testCase.stored);
  return [...groupBy(failures, ({ probe }) => probe.key).values()]
    .map((same) => ({ probe: same[0]?.probe as Probe, names: same.map(({ name }) => name) }))
    .sort((a, b) => b.names.length - a.names.length || bySize(a.probe, b.probe));
}

export function suggestCases(
  results: Result[],
  behaviours: Map<string, Behaviour>,
  { groups, args, validator }: Assignment,
): SuggestedCase[] {
  return fewestThatCover(catchesOf(results, behaviours, groups)).map(({ probe, names }) => ({
    testCase: probe.testCase,
    hidden: probe.group.hidden,
    isValidated: validator !== undefined,
    usualArgs: args,
    catches: names,
  }));
}

const maxSteps = 20_000;

/** Its first answer is the greedy one, which it then betters for as long as it may. */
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
  behaviours: Map<string, Behaviour>,
  { groups }: Assignment,
): Doubt[] {
  const passing = results.filter((result) => passesTheRest(result, groups)).length;
  return catchesOf(results, behaviours, groups)
    .filter(({ names }) => passing >= leastPassing && names.length > passing / 2)
    .slice(0, maxDoubts)
    .map(({ probe, names }) => ({ testCase: probe.testCase, differing: names.length, passing }));
}
