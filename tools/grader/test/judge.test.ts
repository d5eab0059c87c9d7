import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "../src/compare/judge.ts";
import { messageOf } from "../src/report/wording/describe-cause.ts";

function verdict(expected, actual, { compare = "exact", ...rules } = {}) {
  const outcome = { exitCode: 0, signal: null, stdout: Buffer.from(actual) };
  const testCase = { exitCode: 0, expected: new Map([["stdout", Buffer.from(expected)]]) };
  const found = judge(outcome, testCase, { mode: compare, ignoreCase: false, ...rules }, {});
  return { ...found, message: messageOf(found) };
}

test.each([
  ["a b\r\nc\r\n", "lines"],
  ["a b  \nc", "lines"],
  ["a b\nc\n\n \n", "lines"],
  ["a b\n\nc\n", "loose"],
  ["  a \t b\nc\n", "loose"],
  ["ab\nc\n", "none"],
  ["a b c\n", "none"],
  ["A b\nc\n", "none"],
])("%j first equals the golden under %s", (actual, first) => {
  const passes = (compare) => verdict("a b\nc\n", actual, { compare }).status === "passed";
  expect(["exact", "lines", "loose"].find(passes) ?? "none").toBe(first);
});

test.each([
  ["a\nb\nc\n", "a\nB\nc\n", 'only letter case differs: line 2 should be "b"'],
  ["a\nb\n", "a\nb \n", "a space at the end of line 2"],
  ["a\nb\nc\n", "a\n", "the output stops after line 1 of 3"],
  ["a\n", "", "the output is empty"],
  ["a\n", "a", "the newline at the end of line 1 is missing"],
  ["a\n", "a\r\n", "line 1 ends in CRLF, not LF"],
  ["a\nb\n", "b\na\n", "the right lines in the wrong order"],
  ["a\nb\nc\n", "a\nc\n", '"b" is missing before line 2'],
  ["a\n", "debug\na\n", 'line 1, "debug", should not be there'],
  ["1\n1\n", "2\n1\n", 'line 1 should be "1", not "2"'],
  ["Bob's\n", "Bob’s\n", "character 4 is U+2019, not U+0027"],
  ["a\n", Buffer.from([0xff, 0xfe, 10]), "line 1 holds bytes that are not text"],
])("%j against %j", (expected, actual, message) => {
  expect(verdict(expected, actual).message).toContain(message);
});

test.each([
  ["a b\nc\n", "a  b\nc\n", "only the spacing differs on line 1"],
  ["a b\nc\n", "a  b\n\n c\n", "only the spacing differs on line 1"],
  ["a b\nc\n", "a  b\nd\n", "the spacing differs on line 1, and the text itself differs on line 2"],
  ["a\nc\n", "a \n", "a space at the end of line 1, and the text itself differs on line 2"],
])("spacing is not said to be all that is wrong, unless it is: %#", (expected, actual, message) => {
  expect(verdict(expected, actual).message).toBe(message);
});

test("a file that is wrong comes before stdout's spacing", () => {
  const expected = new Map(["stdout", "out"].map((name) => [name, Buffer.from("a b\n")]));
  const files = new Map([["out", { kind: "file", bytes: Buffer.from("x\n") }]]);
  const outcome = { exitCode: 0, signal: null, stdout: Buffer.from("a  b\n"), files };
  const found = judge(outcome, { exitCode: 0, expected }, { mode: "exact" }, {});
  expect(messageOf(found)).toBe('line 1 of out should be "a b", not "x"');
});

test("different bytes that are no text stay different", () => {
  const rules = { compare: "loose" };
  expect(verdict(Buffer.from([0xfe]), Buffer.from([0xff]), rules).status).toBe("wrong-output");
});

test("only compares the matches, in order", () => {
  const rules = { compare: "lines", only: "sum \\d+", ignoreCase: true };
  expect(verdict("sum 1\nsum 2\n", "? SUM 1, ? Sum 2", rules).status).toBe("passed");
  expect(verdict("sum 1\nsum 2\n", "x\nsum 2\nsum 1\n", rules).message).toContain(
    'on line 2, "sum 2" should be "sum 1"',
  );
  expect(verdict("sum 1\nsum 2\n", "sum 1\n", rules).message).toContain('lacks "sum 2"');
});

test("a diff stays short however long the outputs are, and shows where a long line differs", () => {
  const many = (mark) => Array.from({ length: 100_000 }, (_, i) => `${mark}${i}\n`).join("");
  expect(verdict(many("a"), many("b")).diff.length).toBeLessThan(32);
  const { diff } = verdict(`${"x".repeat(9999)}right\n`, `${"x".repeat(9999)}wrong\n`);
  expect(diff.map(({ text }) => text.slice(-5))).toEqual(["right", "wrong"]);
});

test("exact passes equal outputs only, and every failure has a changed row", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "A", " ", "\n", "\r") });
  const property = fc.property(text, text, (a, b) => {
    const { status, diff = [] } = verdict(a, b);
    expect(status === "passed").toBe(a === b);
    expect(diff.some(({ kind }) => kind === "missing" || kind === "extra")).toBe(a !== b);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test.each([
  [1e-6, (n) => `12.345${n}`],
  [0.01, (n) => `${3_000_000 + Math.floor(n / 100)}.${`${n}`.slice(1)}`],
])("a number that is off by exactly %d passes, and twice as far fails", (absolute, write) => {
  const from = (first) => Array.from({ length: 100 }, (_, n) => `${write(first + n)}\n`).join("");
  const statuses = [false, true].flatMap((anyOrder) =>
    [101, 102].map((first) => {
      const rules = { compare: "lines", tolerance: { absolute, relative: 0 }, anyOrder };
      return verdict(from(100), from(first), rules).status;
    }),
  );
  expect(statuses).toEqual(["passed", "wrong-output", "passed", "wrong-output"]);
});

test.each(["答えは-4です\n", "结果是-4\n", "größe1 = -4\n", "숫자1: -4\n"])(
  "the only number in %j is -4",
  (actual) => {
    expect(verdict("-4\n", actual, { compare: "numbers" }).status).toBe("passed");
  },
);

test.each([
  [1, "passed"],
  [127, "crashed"],
])("a run that says cls: not found, and exits with %d, has %s", (exitCode, status) => {
  const [stdout, stderr] = ["", "sh: 1: cls: not found\n"].map((text) => Buffer.from(text));
  const testCase = { exitCode: "any", expected: new Map([["stdout", stdout]]) };
  expect(
    judge({ exitCode, signal: null, stdout, stderr }, testCase, { mode: "exact" }, {}).status,
  ).toBe(status);
});
