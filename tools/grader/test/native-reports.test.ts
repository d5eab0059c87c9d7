// What GoogleTest, Catch2 and cargo write, in the cases that a real run is slow to show.
import { expect, test } from "vitest";
import { readTestResults } from "../src/compare/index.ts";
import { readList, readReport } from "../src/unit-tests/frameworks/googletest-report.ts";

const read = (text) => readTestResults([Buffer.from(text)]);

const catchRun = (inside, success = false) => `<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="tests">
  <TestCase name="a/b" filename="./t.cpp" line="3">
    ${inside}
    <OverallResult success="${success}" skips="0"/>
  </TestCase>
</Catch2TestRun>`;

const expression = (type, written, values, more = "") =>
  `<Expression success="false" type="${type}" filename="./t.cpp" line="5"><Original>${written}</Original><Expanded>${values}</Expanded>${more}</Expression>`;

test.each([
  [
    `<Section name="s"><Info>n := 3</Info>${expression("CHECK", "f(n) &lt; 4", "9 &lt; 4")}</Section>`,
    "failed",
    "expected f(n) < 4, but that is 9 < 4 (n := 3)",
  ],
  [
    expression("CHECK_THROWS", "f(0)", "f(0)"),
    "failed",
    "CHECK_THROWS(f(0)) failed: nothing was thrown",
  ],
  [
    expression("CHECK", "f(0)", "f(0)", "<Exception>empty</Exception>"),
    "error",
    "an exception (empty)",
  ],
  ['<Failure filename="./t.cpp" line="5">too slow</Failure>', "failed", "too slow"],
])("Catch2's XML gives a test case's first failure: %s", (inside, outcome, message) => {
  expect(read(catchRun(inside)).tests).toEqual([
    { name: "a/b", file: "./t.cpp", outcome, message, details: "at ./t.cpp:5" },
  ]);
});

test("Catch2's XML is not believed if it is cut off", () => {
  const whole = catchRun("", true);
  expect(read(whole).tests).toMatchObject([{ outcome: "passed" }]);
  expect(read(whole.slice(0, -10))).toEqual({ tests: [], problem: "the XML is cut off" });
});

test("cargo's output gives a verdict only to a test that has ended", () => {
  const { tests } = read(`     Running unittests src/lib.rs (target/debug/deps/calc-1)

running 4 tests
test a - should panic ... ok
test b ... ignored, slow
test c ... a child process prints
ok
test d ... another does
FAILED

failures:

---- d stdout ----
test e ... ok
thread 'd' panicked at src/lib.rs:3:1:
not nine

failures:
    d

test result: FAILED. 2 passed; 1 failed; 1 ignored
     Running tests/more.rs (target/debug/deps/more-1)

running 2 tests
test f ... ok
test g ... error: test failed (signal: 6, SIGABRT)
`);
  expect(tests.map((test) => [test.class, test.name, test.outcome, test.message])).toEqual([
    ["src/lib.rs", "a", "passed", undefined],
    ["src/lib.rs", "b", "skipped", "slow"],
    ["src/lib.rs", "c", "passed", undefined],
    ["src/lib.rs", "d", "failed", "not nine"],
    ["tests/more.rs", "f", "passed", undefined],
  ]);
});

test("GoogleTest's names keep their letters, however it escapes them", () => {
  const list = String.raw`{"testsuites":[{"name":"A","testsuite":[{"name":"Tr\u00C3\u00AAs"},{"name":"Três2"},{"name":"\\u00C3"}]}]}`;
  expect(readList(Buffer.from(list), "t.cpp").map(({ test }) => test.name)).toEqual([
    "A.Três",
    "A.Três2",
    String.raw`A.\u00C3`,
  ]);
});

test("a failure in a GoogleTest suite's set-up fails its test", () => {
  const testsuite = [
    { name: "b", result: "SKIPPED" },
    { name: "", failures: [{ failure: "t.cpp:4\nFailed" }] },
  ];
  const report = Buffer.from(JSON.stringify({ testsuites: [{ name: "A", testsuite }] }));
  expect(readReport(report, { name: "A.b" })).toEqual({
    failure: { kind: "assertion", message: "Failed", stack: [{ file: "t.cpp", line: 4 }] },
  });
});
