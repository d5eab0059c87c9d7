// The log of `python3 -m unittest -v`, as a format of {results}.
import { expect, test } from "vitest";
import { readTestResults } from "../src/compare/test-results/formats.ts";

const read = (text) =>
  readTestResults([Buffer.from(text)]).tests.map(
    (found) => `${found.class} ${found.name} ${found.outcome}`,
  );
const account = (title, error = "AssertionError: 7 != 0") =>
  `\n${"=".repeat(70)}\n${title}\n${"-".repeat(70)}\nTraceback (most recent call last):\n  File "t.py", line 3, in test_a\n    check()\n${error}\n`;
const end = `\n${"-".repeat(70)}\nRan 2 tests in 0.001s\n\nOK\n`;

test.for([
  ["a docstring", `test_a (t.C.test_a)\nSays (so) ... ok\n${end}`, ["t.C test_a passed"]],
  [
    "skips",
    `test_a (t.C.test_a) ... skipped 'not ok'\ntest_b (t.C.test_b) ... expected failure\n${end}`,
    ["t.C test_a skipped", "t.C test_b skipped"],
  ],
  [
    "an unexpected success",
    `test_a (t.C.test_a) ... unexpected success\n${end}`,
    ["t.C test_a failed"],
  ],
  [
    "a subtest",
    `test_a (t.C.test_a) ... \n  test_a (t.C.test_a) (n=0) ... FAIL\n${account("FAIL: test_a (t.C.test_a) (n=0)")}${end}`,
    ["t.C test_a failed"],
  ],
  [
    "a subtest before Python 3.11",
    `test_a (t.C) ... test_b (t.C) ... ok\n${account("FAIL: test_a (t.C) (n=0)")}${end}`,
    ["t.C test_a failed", "t.C test_b passed"],
  ],
  [
    "what another process prints",
    `test_a (t.C.test_a) ... ERROR\ngcc (Debian)\nok\ntest_b (t.C.test_b) ... ok\n${end}`,
    ["t.C test_a passed", "t.C test_b passed"],
  ],
  [
    "a failed tear-down",
    `test_a (t.C.test_a) ... ok\ntest_a (t.D.test_a) ... ok\n${account("ERROR: tearDownClass (t.C)")}${end}`,
    ["t.C test_a error", "t.D test_a passed", "t.C tearDownClass error"],
  ],
  [
    "a run that is cut short",
    "test_a (t.C.test_a) ... FAIL\n\nStderr:\nlooks ok\ntest_b (t.C.test_b) ... ",
    ["t.C test_a failed"],
  ],
  [
    "the examples of doctests as subtests",
    `a.txt\nDoctest: a.txt ... \n  a.txt [1]\nDoctest: a.txt ... FAIL\na.txt\nDoctest: a.txt ... ok\nf (m)\nDoctest: m.f ... \n  f (m) [0]\nDoctest: m.f ... skipped ''\nf (m)\nDoctest: m.f ... ok\n${account("FAIL: a.txt [1]\nDoctest: a.txt")}${end}`,
    ["undefined a.txt failed", "m f passed"],
  ],
  [
    "two runs",
    `test_a (t.C.test_a) ... FAIL\n${account("FAIL: test_a (t.C.test_a)")}${end}test_a (u.C.test_a) ... ok\n${end}`,
    ["t.C test_a failed", "u.C test_a passed"],
  ],
])("a log with %s", ([, log, wanted]) => {
  expect(read(log)).toEqual(wanted);
});

test("a failure's message is its exception", () => {
  const log = `test_a (t.C.test_a) ... ERROR\n${account("ERROR: test_a (t.C.test_a)", "KeyError: 1")}${end}`;
  expect(readTestResults([Buffer.from(log)]).tests).toMatchObject([{ message: "KeyError: 1" }]);
});
