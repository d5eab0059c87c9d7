// The guard that every result in a folder comes from the same cases and tests. Only --add can mix them.

import type { Result } from "#model";
import { submissionNames } from "#report";
import type { StoredClass, StoredResult } from "./stored-class.ts";

/** Returns a function that gives the groups in which a result was graded on other checks than the latest. */
export function otherChecksFinder({ checkDigests: latest, results }: StoredClass) {
  const isLatest = ({ checkDigests }: StoredResult, group: string) =>
    checkDigests?.get(group) === latest.get(group);
  const namesIn = (result: Result | undefined, group: string) =>
    result?.checks.flatMap((check) => (check.group === group ? check.name : [])).join("\0");
  const latestNames = new Map(
    [...latest.keys()].map((group) => [
      group,
      namesIn(
        results.find((result) => isLatest(result, group)),
        group,
      ),
    ]),
  );
  return (result: StoredResult): string[] =>
    [...latestNames]
      .filter(([group, names]) =>
        // An earlier release kept no digest, so only the names of its checks can be compared.
        result.checkDigests
          ? !isLatest(result, group)
          : names !== undefined && names !== namesIn(result, group),
      )
      .map(([group]) => group);
}

/** What staff must know if the class's results may come from more than one set of checks. */
export function mixedChecksWarnings(stored: StoredClass): string[] {
  const onOtherChecks = otherChecksFinder(stored);
  const differing = stored.results.filter((result) => onOtherChecks(result).length > 0);
  const unknown = stored.results.filter(
    (result) => !result.checkDigests && !differing.includes(result),
  );
  const groups = [...new Set(differing.flatMap(onOtherChecks))].join(", ");
  const cure = "grade the whole class again, without --add";
  return [
    differing.length > 0 &&
      `the checks of ${groups} have changed since these were graded: ${submissionNames(differing)}\nFor everyone to get the same checks, ${cure}.`,
    unknown.length > 0 &&
      `an earlier release graded these, and kept no record of its cases and tests: ${submissionNames(unknown)}\nIf you have changed any since, ${cure}.`,
  ].filter((text) => text !== false);
}
