// Answers that are not one fixed text: tolerance, tokens, anyOrder, last, exitCode and checker.
import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "../src/compare/judge.ts";
import { messageOf } from "../src/report/wording/describe-cause.ts";
import { read, statuses } from "./helpers.ts";
import { assignmentIn, casesOf, checkWith, verifyWith } from "./stand-in.ts";

/** The message, which is empty for a pass. */
function compared(expected, actual, rules) {
  const outcome = { exitCode: 0, signal: null, stdout: Buffer.from(actual) };
  const testCase = { expected: new Map([["stdout", Buffer.from(expected)]]) };
  return messageOf(judge(outcome, testCase, { mode: "lines", ...rules }, {}));
}

const within = (absolute, relative = absolute) => ({ tolerance: { absolute, relative } });
const [words, anyOrder] = [{ mode: "tokens" }, { anyOrder: true }];

test.each([
  ["0.6\n", "0.6000000000000001\n", within(1e-6), ""],
  ["Area: 3.14159, side=2.\n", "Area: 3.141590, side=2.0.\n", within(1e-6), ""],
  ["1000000 0\n", "1.0000005e6 -0.0\n", within(1e-6), ""],
  ["1.0\n", "1.1\n", within(0.1, 0), ""],
  [
    "1 0.6\n",
    "1 0.61\n",
    within(1e-6),
    "on line 1, 0.61 should be 0.6: it is off by 0.01, and at most 0.000001 is allowed",
  ],
  [
    "0\n",
    "0.001\n",
    within(0, 0.5),
    "on line 1, 0.001 should be 0: it is off by 0.001, and at most 0 is allowed",
  ],
  ["id1000001\n", "id1000002\n", within(1e-3), 'line 1 should be "id1000001", not "id1000002"'],
  ["1\n", "nan\n", within(9), 'line 1 should be "1", not "nan"'],
  ["1\n", "1e999\n", within(9), 'line 1 should be "1", not "1e999"'],
  ["1.0\n2.0\n", "debug\n1\n2\n", within(1e-6), 'line 1, "debug", should not be there'],
  ["a b\nc\n", " a\n\nb\tc", words, ""],
  ["1\n", "1.0\n", words, 'on line 1, the word "1.0" should be "1"'],
  ["1. inf\n", "+1\nINF", { ...words, ...within(1e-9), ignoreCase: true }, ""],
  ["x=1.0\n", "x=1\n", { ...words, ...within(1) }, 'on line 1, the word "x=1" should be "x=1.0"'],
  ["a b c\n", "a b\n", words, "the output has only 2 of the 3 words that are compared"],
  ["a\n", "a\nb\n", words, 'on line 2, the word "b" comes after the end of the answer'],
  ["a\nb\nb\n", "b\na\nb\n", anyOrder, ""],
  ["a\nb\n", "b\nc\n", anyOrder, 'the output lacks the line "a"'],
  ["a\nb\nb\n", "b\na\n", anyOrder, 'the output has the line "b" 1 time, not 2'],
  ["a\n", "c\na\n", anyOrder, 'on line 1, the line "c" should not be there'],
  ["1.00 5\n1.01 3\n", "1.00 3\n1.01 5\n", { ...anyOrder, ...within(0.02, 0) }, ""],
  ["Name? \n4\n", "Who are you?\nHi\n4\n", { last: 1 }, ""],
  ["Change owed: 4\n", "How much? 4", { ...words, last: 1 }, ""],
  ["Owed: 4\n", "Enter 0-100: 4 coins\n", { only: "\\d+", last: 1 }, ""],
  ["4\n", "4\n5\n", { last: 1 }, 'line 2 should be "4", not "5"'],
  ["?\n1\n2\n", "2\n", { last: 2 }, "the output has only 1 of the 2 lines that are compared"],
  ["4\n", "", { last: 1 }, "the output is empty"],
])("%j against %j under %j", (expected, actual, rules, message) => {
  expect(compared(expected, actual, rules)).toBe(message);
});

test("with a tolerance, anyOrder passes just when some order would", () => {
  const orders = (rows) =>
    rows.length < 2
      ? [rows]
      : rows.flatMap((row, i) => orders(rows.toSpliced(i, 1)).map((rest) => [row, ...rest]));
  const rows = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 4, maxLength: 4 });
  const text = (some) => some.map((row) => `${row.join(" ")}\n`).join("");
  const property = fc.property(rows, rows, (want, got) => {
    const fits = orders(got).some(
      (order) => compared(text(want), text(order), within(1, 0)) === "",
    );
    expect(compared(text(want), text(got), { ...anyOrder, ...within(1, 0) }) === "").toBe(fits);
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

const group = (keys) => ({ groups: [{ name: "g", points: 10, cases: "cases", ...keys }] });
const ends = (ending) => `return { stdout: stdin.toUpperCase(), ...${JSON.stringify(ending)} }`;

test.each([
  [{ exitCode: 12 }, 10],
  [{ signal: "SIGSEGV" }, 0],
  [{ exitCode: 1, stderr: '  File "m.py", line 1\n    x y\nSyntaxError: no\n' }, 0],
])("under `exitCode: any`, ending as %j scores %i", async (ending, score) => {
  expect((await checkWith(assignmentIn(group({ exitCode: "any" })), ends(ending))).score).toBe(
    score,
  );
});

test("a case's own exit status comes before the group's", async () => {
  const any = assignmentIn({}, { "cases/one/case.yaml": "exitCode: any" });
  const zero = assignmentIn(group({ exitCode: "any" }), { "cases/two/case.yaml": "exitCode: 0" });
  for (const dir of [any, zero]) {
    expect(statuses(await checkWith(dir, ends({ exitCode: 3 })))).toEqual(["passed", "crashed"]);
  }
});

test("verify judges by the tolerance, and --update leaves a golden that is close enough", async () => {
  const files = {
    ...casesOf("n", { a: ["1", "0.333\n"], b: ["2", "9\n"] }),
    ref: "return String(stdin / 3)",
  };
  const dir = assignmentIn(
    { ...group({ cases: "n", tolerance: "1e-3" }), reference: "js {assignment}/ref" },
    files,
  );
  expect(statuses(await verifyWith(dir))).toEqual(["passed", "wrong-output"]);
  await verifyWith(dir, { update: true });
  expect(["a", "b"].map((name) => read(dir, "n", name, "expected/stdout"))).toEqual([
    "0.333\n",
    `${2 / 3}`,
  ]);
});

/** Accepts any two numbers that add up to the input's last line, and half of the credit if one is 0. */
const checker = `const file = (path) => files[path.replace(/^.*?\\.goldleaf/, ".goldleaf")];
const [a, b] = stdin.split(" ").map(Number);
const write = (name, text) => ({ [".goldleaf/feedback/" + name]: text });
if (stdin === "die") return { exitCode: 0, stderr: "SECRET trace" };
if (stdin === "hang") return { limit: "wall" };
if (stdin === "over") return { exitCode: 42, write: write("score_multiplier.txt", "1.5") };
if (a + b !== Number(file(args[0]).trim().split("\\n").at(-1)))
  return { exitCode: 43, write: { ...write("teammessage.txt", "the sum is " + (a + b)), ...write("judgemessage.txt", "SECRET") } };
return { exitCode: 42, write: a * b === 0 ? write("score_multiplier.txt", "0.5\\n") : {} };`;
const judged = { checker: "js {assignment}/checker" };
const last = "const n = Number(stdin.trim().split('\\n').at(-1));";

test.each([
  ["3 4", 10, ""],
  ["0 7", 5, "the checker gave 50% for the output"],
  ["3 5", 0, "the sum is 8"],
  ["die", null, "the checker exited with status 0, not 42 or 43: SECRET trace"],
  ["hang", null, "the checker was still waiting after 12 s"],
  ["over", null, 'the checker wrote "1.5" to score_multiplier.txt, not a number from 0 to 1'],
])("a checker, with no golden, scores the output %j as %s", async (output, score, message) => {
  const dir = assignmentIn(group({ ...judged, cases: "n" }), { checker, "n/a/stdin": "7\n" });
  expect((await checkWith(dir, `return "${output}"`)).checks).toMatchObject([{ score, message }]);
});

test("a checker judges generated inputs and shrinks them, and the least credit counts", async () => {
  const groups = [
    { name: "g", points: 10, generate: "js {assignment}/gen {out} {seed}", ...judged },
  ];
  const dir = assignmentIn(
    { groups, shrink: true, solution: "sol" },
    {
      checker,
      gen: "return { write: { 'a/stdin': '5\\n', 'b/stdin': '4\\n6\\n9\\n' } }",
      "sol/main": `${last} return stdin === "" ? { exitCode: 1 } : "-1 " + (n + 1)`,
    },
  );
  expect((await checkWith(dir, `${last} return "0 " + n`)).score).toBe(5);
  const { score, checks } = await checkWith(dir, `${last} return n === 9 ? "1 1" : "0 " + n`);
  expect([score, checks[0].counterexample.stdin]).toEqual([0, "9\n"]);
});

test("the validator keeps illegal inputs from being generated or shown", async () => {
  const config = { shrink: true, solution: "sol", validator: "js {assignment}/legal" };
  const files = {
    ...casesOf("n", { a: ["a\nb\nc\nd\n", "x"] }),
    legal: "return { exitCode: stdin.length >= 4 ? 42 : 43 }",
    gen: "return { write: { 'short/stdin': 'a' } }",
    "sol/main": "return 'x'",
  };
  const { checks } = await checkWith(
    assignmentIn({ ...config, ...group({ cases: "n" }) }, files),
    "",
  );
  expect(checks[0].counterexample.stdin).toHaveLength(4);
  const groups = [{ name: "g", points: 1, generate: "js {assignment}/gen {out} {seed}" }];
  await expect(checkWith(assignmentIn({ ...config, groups }, files), "")).rejects.toThrow(
    "the validator refuses it",
  );
});

test.each([
  [{ weights: { one: 3 } }, 7.5],
  [{ weights: { "*": 2, "t*": 8 } }, 2],
  [{ weights: { two: 0 } }, 10],
  [{ allOrNothing: true }, 0],
])("passing only the case `one` under %j scores %s", async (keys, score) => {
  expect((await checkWith(assignmentIn(group(keys)), "return 'ONE'")).score).toBe(score);
});

test.each([
  [{ weights: { "thre*": 1 } }, 'nothing matches "thre*"; its checks have names such as one, two'],
  [{ weights: { "*": 0 } }, "every weight is 0"],
  [{ ...judged, tolerance: 1 }, '"tolerance" has no effect beside "checker"'],
  [{ exitCode: 1 }, "a number belongs in a case.yaml"],
])("%j is the assignment's mistake", async (keys, message) => {
  await expect(checkWith(assignmentIn(group(keys)), "")).rejects.toThrow(message);
});
