// Tools report the failure of a suite, a class or a parent test as one more test. This finds the tests
// that such a failure applies to.

import { keyOf, type ReportedTest, type TestId } from "#model";

export const isFailure = ({ outcome }: ReportedTest): boolean =>
  outcome === "failed" || outcome === "error";

/**
 * Returns a function that finds a failed suite, class or parent around a test. `listed` has the keys of
 * the solution's tests.
 */
export function failedParentFinder(
  reported: ReportedTest[],
  listed: Set<string>,
): (test: TestId) => ReportedTest | undefined {
  const failures = reported.filter(isFailure);
  const withFailedChild = new Set(failures.flatMap(parentPlacesOf));
  // Some tools fail a parent whenever one of its children fails. That must not fail the other children.
  const isOwnFailure = (test: ReportedTest, place: string) =>
    !listed.has(keyOf(test)) || !withFailedChild.has(place);
  const failedParents = new Map(
    failures.flatMap((test) =>
      ownPlacesOf(test, listed)
        .filter((place) => isOwnFailure(test, place))
        .map((place) => [place, test] as const),
    ),
  );
  return (test) =>
    parentPlacesOf(test)
      .map((place) => failedParents.get(place))
      .find(Boolean);
}

const place = (kind: "test" | "suite" | "class", ...names: (string | undefined)[]) =>
  JSON.stringify([kind, ...names]);

/** Each way in which a tool may name something that the test lies within. */
function parentPlacesOf({ name, class: className, suite = "" }: TestId): string[] {
  const starts = (text: string, separator: string) =>
    text.split(separator).map((_, at, parts) => parts.slice(0, at + 1).join(separator));
  return [
    // Catch2's sections and Go's subtests follow their test's name, after a slash.
    ...starts(name, "/")
      .slice(0, -1)
      .map((parent) => place("test", suite, className, parent)),
    ...starts(suite, " > ").map((parent) => place("suite", parent)),
    ...(className
      ? [".", "$"]
          .flatMap((mark) => starts(className, mark))
          .map((parent) => place("class", parent))
      : []),
  ];
}

/** The places that a failure stands for. Tools report a suite's or a class's own failure as an extra test. */
function ownPlacesOf(test: ReportedTest, listed: Set<string>): string[] {
  const { name, class: className, suite = "" } = test;
  const asTest = place("test", suite, className, name);
  if (listed.has(keyOf(test))) return [asTest];
  if (name === "") return [className ? place("class", className) : place("suite", suite)];
  // unittest names a failed fixture `tearDownClass (module.Class)`.
  const fixtureOf = /^\w+ \(([\w.]+)\)$/.exec(name)?.[1];
  const isFixture =
    /^(classMethod|(initialization|execution)Error|(setUp|tearDown)(Class|Module))$/.test(name);
  return [
    asTest,
    place("suite", suite ? `${suite} > ${name}` : name),
    place("class", fixtureOf ?? (isFixture ? className : name)),
  ];
}
