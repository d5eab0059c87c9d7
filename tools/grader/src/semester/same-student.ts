import { groupBy } from "../base/group-by.ts";
import { studentKeys } from "../base/people.ts";
import type { Result } from "../model/report.ts";

const keysOf = (result: Result) => [
  `=${result.submission}`,
  ...studentKeys(result, result.submission),
];

/** Finds, among `results`, those that share a name or a student with another run's result. */
export function sameStudentIn(results: Result[]): (other: Result) => Result[] {
  const byKey = groupBy(
    results.flatMap((result) => keysOf(result).map((key) => ({ key, result }))),
    ({ key }) => key,
  );
  return (other) => [
    ...new Set(keysOf(other).flatMap((key) => byKey.get(key)?.map(({ result }) => result) ?? [])),
  ];
}
