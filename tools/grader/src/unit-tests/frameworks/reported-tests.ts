// Turns a file of results, such as JUnit XML, into the events that a driver would have written.

import { groupBy, MiB } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import { readTestResults, type TestResults } from "#compare";
import { readMissing } from "#languages";
import { keyOf, type ReportedTest, type TestId } from "#model";
import type { TestEvent, TestFailure, UnitTest } from "./events.ts";
import { failedParentFinder, isFailure } from "./reported-parents.ts";

export const maxResultsBytes = 16 * MiB;

export function reportsIn({ results = [] }: Outcome, knownTests?: TestId[]): TestResults {
  if (results === "too-large")
    return { tests: [], problem: `the results are larger than ${maxResultsBytes / MiB} MiB` };
  const known = knownTests && new Set(knownTests.map(keyOf));
  return readTestResults(results, known && ((test) => known.has(keyOf(test))));
}

export const idOfReported = (test: TestId): string[] => [
  test.suite ?? "",
  test.class ?? "",
  test.name,
];

/** Without `knownTests`, every name that is reported is a test. */
export function eventsOfReports(reported: ReportedTest[], knownTests: UnitTest[] | undefined) {
  const known = new Map(knownTests?.map((test) => [keyOf(test), test]));
  const failedParentOf = knownTests && failedParentFinder(reported, new Set(known.keys()));
  const placeOf = placeCounter();
  const events = [...groupBy(reported, keyOf)].flatMap(([key, same]): TestEvent[] => {
    const first = same[0] as ReportedTest;
    const id = idOfReported(first);
    const test = { ...describe(same), place: placeOf(first) };
    const end = endOf(same, known.get(key)?.times ?? 1, failedParentOf?.(first));
    return end
      ? [
          { event: "start", id, test },
          { event: "end", id, ...end },
        ]
      : [];
  });
  const other = reported.find(
    (test) => !known.has(keyOf(test)) && !test.visibility && isFailure(test),
  );
  return {
    events,
    otherFailure: other && failureOf(other),
    hasTests: reported.length > 0,
    hasFailures: reported.some(isFailure),
  };
}

/** Tests with the same name, class and suite count as one test, whose weight is the sum of theirs. */
function describe(same: ReportedTest[]): Omit<UnitTest, "id"> {
  const { name, class: className, suite } = same[0] as ReportedTest;
  const ran = same.filter(({ outcome }) => outcome !== "skipped");
  return {
    file: "",
    name,
    class: className,
    suite,
    weight: sumOf(ran.map(({ weight }) => weight)),
    times: ran.length > 1 ? ran.length : undefined,
    visibility: same.find(({ visibility }) => visibility)?.visibility,
  };
}

/** Undefined if the test was reported fewer than its `times`, and never as failed. */
function endOf(same: ReportedTest[], times: number, parent: ReportedTest | undefined) {
  const score = sumOf(same.map((test) => test.score));
  const own = same.find(isFailure);
  if (own) return { failure: failureOf(own), score };
  if (parent) {
    const name = parent.name || parent.class || parent.suite;
    return { failure: { ...failureOf(parent), parent: name }, score };
  }
  if (same.length < times) return undefined;
  if (same.filter(({ outcome }) => outcome === "passed").length < times)
    return { isSkipped: true, lacks: missingLibrary(same) };
  // A test that gives a score and no maximum has passed only if it scores what the solution does.
  const scored = same.find(({ hasNoMaximum, weight }) => hasNoMaximum || weight === 0);
  return scored ? { score, printed: scored.details } : {};
}

const failureOf = ({ outcome, message = "", details = "" }: ReportedTest): TestFailure => ({
  kind: outcome === "error" ? "error" : "assertion",
  message,
  stack: [],
  trace: details,
  details,
});

/** The library that a skipped test gives as its reason. */
export function missingLibrary(skipped: Pick<ReportedTest, "message">[]): string | undefined {
  const reasons = skipped.map(({ message }) => message).join("\n");
  const named = /(?:could not import|No module named) \\?'([\w.]+)/.exec(reasons)?.[1];
  return named ?? readMissing(reasons).find(({ kind }) => kind === "library")?.name;
}

/** The rows of a table are named as in `test_area[Box 2]`. The place of each is its number in the table. */
function placeCounter(): (test: TestId) => string | undefined {
  const counts = new Map<string, number>();
  return (test) => {
    const [, name] = /^(\w+)\[.*\]$/s.exec(test.name) ?? [];
    if (name === undefined) return undefined;
    const table = keyOf({ ...test, name });
    counts.set(table, (counts.get(table) ?? 0) + 1);
    return `${table}#${counts.get(table)}`;
  };
}

function sumOf(values: (number | undefined)[]): number | undefined {
  const given = values.filter((value) => value !== undefined);
  return given.length > 0 ? given.reduce((sum, value) => sum + value) : undefined;
}
