// Groups students by what their programs do: which inputs they fail, and how. It runs nothing.

import { groupBy } from "@goldleaf/base";
import { type Bug, idOfBug, isStoredCase, mergeBugs } from "#model";
import { bySize } from "./cross-try.ts";
import type { FailureProfile, Finding } from "./failure-profile.ts";

interface Student {
  name: string;
  /** The student's failures, keyed by input and status. */
  failures: Map<string, Finding>;
}

interface Cluster {
  /** The keys of the failures that all students of the cluster share. */
  failures: string[];
  /** The key of the smallest of those failures, which the report shows. */
  shown: string;
  students: Student[];
}

/** `shared` are the keys of the inputs, besides stored cases, that were tried on everyone. */
export function groupBugs(profiles: Map<string, FailureProfile>, shared: Set<string>): Bug[] {
  const students = [...profiles].map(([name, { findings }]) => ({
    name,
    failures: comparable([...findings.values()], shared),
  }));
  const alikeSets = [
    ...groupBy(students, ({ failures }) => [...failures.keys()].sort().join()).values(),
  ]
    .flatMap(splitByManner)
    .sort((a, b) => (a[0]?.failures.size ?? 0) - (b[0]?.failures.size ?? 0) || b.length - a.length);

  // If a program has all the failures of a narrower bug, and fails in the same way, it is counted as
  // having that bug too.
  const clusters: Cluster[] = [];
  for (const alike of alikeSets) {
    const { failures } = alike[0] as Student;
    const rest = new Set(failures.keys());
    for (const cluster of clusters) {
      const model = cluster.students[0] as Student;
      const isAlike = (key: string) =>
        failures.has(key) &&
        failures.get(key)?.failureSignature === model.failures.get(key)?.failureSignature;
      if (!cluster.failures.every(isAlike) || !cluster.failures.some((key) => rest.has(key)))
        continue;
      cluster.students.push(...alike);
      for (const key of cluster.failures) rest.delete(key);
    }
    const [smallest] = [...rest].sort((a, b) =>
      bySize((failures.get(a) as Finding).testInput, (failures.get(b) as Finding).testInput),
    );
    if (smallest !== undefined)
      clusters.push({ failures: [...rest], shown: smallest, students: [...alike] });
  }

  const findingOf = ({ shown, students }: Cluster) => students[0]?.failures.get(shown) as Finding;
  const order = new Map(students.map((student, index) => [student, index]));
  const rows = [
    ...groupBy(
      clusters,
      (cluster) => `${cluster.shown} ${findingOf(cluster).failureSignature}`,
    ).values(),
  ];
  // A student whose crash location nobody else shares joins the largest row with the same input and
  // symptom.
  const sizeOf = (row: Cluster[]) => new Set(row.flatMap((cluster) => cluster.students)).size;
  const symptomOf = ([first]: Cluster[]) =>
    `${first?.shown} ${findingOf(first as Cluster).symptom ?? findingOf(first as Cluster).failureSignature}`;
  const bugs = [...groupBy(rows, symptomOf).values()]
    .flatMap((alike) => {
      const [largest = [], ...others] = alike.toSorted((a, b) => sizeOf(b) - sizeOf(a));
      return [
        [...largest, ...others.filter((row) => sizeOf(row) === 1).flat()],
        ...others.filter((row) => sizeOf(row) > 1),
      ];
    })
    .map((alike) => {
      const members = [...new Set(alike.flatMap((cluster) => cluster.students))].sort(
        (a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0),
      );
      const { testInput, status, cause } = findingOf({
        ...(alike[0] as Cluster),
        students: members,
      });
      const { failure, setting } = testInput;
      // The id comes from the row's first cluster, so it does not change when another student joins the
      // row.
      const { failureSignature } = findingOf(alike[0] as Cluster);
      const id = idOfBug(failure, status, failureSignature, setting);
      return { id, submissions: members.map(({ name }) => name), failure, status, cause };
    });
  return mergeBugs(bugs);
}

/**
 * Chooses the failures to compare students by. An input that the others were not run on counts only if
 * no other failure has its status.
 */
function comparable(findings: Finding[], shared: Set<string>): Map<string, Finding> {
  const common = findings.filter(
    ({ testInput: { failure, key } }) =>
      isStoredCase(failure) || failure.kind === "test" || shared.has(key),
  );
  const own = findings.filter(({ status }) => !common.some((finding) => finding.status === status));
  return new Map(
    [...common, ...own].map((finding) => [`${finding.testInput.key} ${finding.status}`, finding]),
  );
}

/**
 * Splits students who fail the same inputs, if several fail in one way and several in another. Students
 * whose wrong output is unique, such as garbage, stay together.
 */
function splitByManner(alike: Student[]): Student[][] {
  const keys = [...(alike[0]?.failures.keys() ?? [])];
  const manners = [
    ...groupBy(alike, ({ failures }) =>
      keys.map((key) => failures.get(key)?.failureSignature).join(),
    ).values(),
  ];
  const common = manners.filter(({ length }) => length > 1);
  const odd = manners.filter(({ length }) => length === 1).flat();
  return common.length < 2 ? [alike] : [...common, ...(odd.length > 0 ? [odd] : [])];
}
