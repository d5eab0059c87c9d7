import { expect, test } from "vitest";
import { readTestResults } from "../src/compare/test-results/formats.ts";
import { eventsOf, readGoLog } from "../src/unit-tests/frameworks/go-log.ts";
import { plainJunit } from "../src/unit-tests/frameworks/junit-console.ts";

const goJson = (...events) =>
  readTestResults([
    Buffer.from(
      events
        .map(([Action, Test, Output]) => JSON.stringify({ Action, Package: "calc", Test, Output }))
        .join("\n"),
    ),
  ]).tests.map(({ name, outcome, message }) => [name, outcome, message]);

test("in go test -json, a parent fails its subtests only if none of them has failed", () => {
  expect(
    goJson(
      ["output", "TestA/x", "    a_test.go:3: wrong sum\n"],
      ["fail", "TestA/x"],
      ["pass", "TestA/y"],
      ["fail", "TestA"],
      ["pass", "TestB/x"],
      ["output", "TestB", "    a_test.go:9: not cleaned up\n"],
      ["fail", "TestB"],
      ["run", "TestNeverEnds"],
      ["fail"],
    ),
  ).toEqual([
    ["TestA/x", "failed", "wrong sum"],
    ["TestA/y", "passed", undefined],
    ["TestB/x", "failed", "not cleaned up"],
  ]);
});

test("in go test -json, a verdict that follows a print is found, and a printed one hides no failure", () => {
  expect(
    goJson(
      ["output", "TestA", "hello--- PASS: TestA (0.00s)\n"],
      ["fail", "TestB"],
      ["output", "TestC", "--- PASS: TestB (0.00s)\n"],
    ),
  ).toEqual([
    ["TestA", "passed", undefined],
    ["TestB", "failed", undefined],
  ]);
});

const goEnds = (...entries) =>
  readGoLog(entries.map((entry) => `\x16${entry}\n`).join(""))
    .flatMap((run) => eventsOf(run, "a_test.go", undefined))
    .filter(({ event }) => event === "end")
    .map(({ id, failure }) => [id.slice(1), failure !== undefined]);

test("a Go subtest whose name starts with its sibling's name and a slash does not hide that sibling", () => {
  expect(
    goEnds(
      ...["TestA", "TestA/1", "TestA/1/2"].map((name) => `=== RUN   ${name}`),
      "--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/1 (0.00s)\n    --- PASS: TestA/1/2 (0.00s)",
    ),
  ).toEqual([
    [["TestA", "1", ""], true],
    [["TestA", "1", "2"], false],
    [["TestA"], false],
  ]);
});

test("what a Go example prints is never read as its verdict", () => {
  expect(
    goEnds(
      "=== RUN   Example",
      "--- FAIL: Example (0.00s)\ngot:\n--- PASS: Example (0.00s)\nwant:",
    ),
  ).toEqual([[["Example"], true]]);
});

test("a test that a suite of JUnit 3 runs again has one result, and the student's own have none", () => {
  const reported = (runner, className, outcome) => ({
    name: "testA",
    class: className,
    outcome,
    uniqueId: `[engine:junit-vintage]/[runner:${runner}]/[test:testA(${className})]`,
  });
  const own = new Map([["src/lab/Mine.java", undefined]]);
  const results = plainJunit({ tree: new Map(), own, groupFiles: [] }).resultsIn([
    reported("All", "Given", "passed"),
    reported("All", "lab.Mine", "passed"),
    reported("Given", "Given", "failed"),
  ]);
  expect(results).toMatchObject([{ name: "Given.testA", outcome: "passed" }]);
});
