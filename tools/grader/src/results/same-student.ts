import { groupBy } from "@goldleaf/base";
import { studentKeys } from "#intake";
import type { Result } from "#model";

/** The members that identify a result's students. */
export type Identified = Pick<Result, "submission" | "source" | "people">;

const keysOf = (result: Identified) => [
  `=${result.submission}`,
  ...studentKeys(result, result.submission),
];

/** Finds, among `results`, those that share a name or a student with another run's result. */
export function sameStudentIn<T extends Identified>(results: T[]): (other: Identified) => T[] {
  const byKey = groupBy(
    results.flatMap((result) => keysOf(result).map((key) => ({ key, result }))),
    ({ key }) => key,
  );
  return (other) => [
    ...new Set(keysOf(other).flatMap((key) => byKey.get(key)?.map(({ result }) => result) ?? [])),
  ];
}
