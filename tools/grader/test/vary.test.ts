import { join } from "node:path";
import { expect, test } from "vitest";
import { studentView } from "../src/report/student-view.ts";
import { headlineFailures } from "../src/report/what-to-show.ts";
import { folder, under } from "./helpers.ts";
import { casesOf, checkWith, classWith, standIn, verifyWith } from "./stand-in.ts";

/** The body of a program that gets a count and its list as `xs`. */
const program = (body) => `const [n, ...xs] = stdin.trim().split(/\\s+/).map(Number); ${body}`;
const largest = program('return Math.max(...xs) + "\\n"');
const startsAtZero = program('return Math.max(0, ...xs) + "\\n"');
const crashesOnOne = program('return n === 1 ? { signal: "SIGSEGV" } : Math.max(...xs) + "\\n"');
const skipsLast = program('return Math.max(...xs.slice(0, Math.max(1, n - 1))) + "\\n"');

const cases = casesOf("cases", {
  a: ["3\n4 9 -2\n", "9\n"],
  b: ["2\n7 1\n", "7\n"],
  c: ["5\n-8 3 6 0 2\n", "6\n"],
});

function exercise({
  top = "",
  owner = "",
  vary = "points: 0, review: false",
  solution = largest,
  files,
} = {}) {
  const yaml = `version: 1
solution: solution
submission: { run: js main }
${top}
groups:
  - { name: cases, points: 10, cases: cases, ${owner} }
  - { name: beyond, vary: cases, ${vary} }
`;
  const all = { "assignment.yaml": yaml, "solution/main": solution, ...cases, ...files };
  return join(folder(under("hw", all)), "hw");
}

const inputsTried = (machine) => [...new Set(machine.runs.map(({ job }) => `${job.stdin}`))];

test("a bug that the cases miss is a note, with the smallest legal input", async () => {
  const { score, checks } = await checkWith(exercise(), startsAtZero);
  expect(score).toBe(10);
  expect(checks.at(-1)).toMatchObject({
    status: "wrong-output",
    message: expect.stringContaining("differs from the solution on this input"),
    counterexample: { stdin: "1\n-1\n", expected: "-1\n", actual: "0\n" },
  });
});

test("a note's input is not shown in place of one that costs points", async () => {
  const { report } = await checkWith(exercise(), program('return xs[0] + "\\n"'));
  const shown = [...headlineFailures(report.results[0])].map(({ group }) => group);
  expect(shown.sort()).toEqual(["beyond", "cases"]);
});

test("without a validator, the group cannot be worth points", async () => {
  await expect(checkWith(exercise({ vary: "points: 5" }), largest)).rejects.toThrow(/validator/);
});

test("with a validator it earns points, goes beyond the cases, and tries only what is accepted", async () => {
  const isLegal = "n >= 1 && n === xs.length && xs.every((x) => Math.abs(x) <= 1000)";
  const dir = exercise({
    top: "validator: js {assignment}/legal",
    vary: "points: 5",
    files: { legal: program(`return { exitCode: ${isLegal} ? 42 : 43 }`) },
  });
  const strict = program(`return ${isLegal} ? Math.max(...xs) + "\\n" : { signal: "SIGABRT" }`);
  const oneDigit = program('return Math.max(...xs.map((x) => x % 10)) + "\\n"');
  const { json } = await classWith(dir, { strict, oneDigit });
  expect(json.results.map(({ score }) => score)).toEqual([15, 10]);
  expect(json.results[1].checks.at(-1).counterexample.stdin).toBe("1\n10\n");
});

test.each([
  ["crashes", '{ signal: "SIGFPE" }'],
  ["hangs", '{ limit: "cpu" }'],
  ["complains", '"Invalid input\\n"'],
  ["answers by chance", 'Math.random() + "\\n"'],
])("an input on which the solution %s accuses nobody", async (_, answer) => {
  const solution = program(`return n === 1 ? ${answer} : Math.max(...xs) + "\\n"`);
  const { checks } = await checkWith(exercise({ solution }), largest);
  expect(checks.at(-1).status).toBe("passed");
});

test("a failure that does not come again is not shown", async () => {
  globalThis.failedOnce = new Set();
  const flaky = program(`const isFirst = n === 1 && !failedOnce.has(stdin);
    failedOnce.add(stdin);
    return isFirst ? "oops\\n" : Math.max(...xs) + "\\n"`);
  const { checks } = await checkWith(exercise(), flaky);
  expect(checks.at(-1).status).toBe("passed");
});

test("what is made from hidden cases stays hidden", async () => {
  const { report } = await classWith(exercise({ owner: "hidden: true" }), { startsAtZero });
  expect(report.results[0].checks.at(-1)).toMatchObject({ hidden: true, status: "wrong-output" });
  expect(studentView(report.results[0], false).checks).toEqual([]);
  expect(report.suggested).toMatchObject([{ hidden: true }]);
});

test("the seed decides the inputs, and a release does not change them", async () => {
  const tried = async (seed) => {
    const machine = standIn();
    await checkWith(exercise({ vary: "points: 0, count: 12" }), largest, { machine, seed });
    return inputsTried(machine).sort();
  };
  expect((await tried("a")).join("|").replaceAll("\n", " ")).toMatchInlineSnapshot(
    `"1 -1 |1 -2 |1 -4 |2 0 0 |2 1 1 |2 7 1 |3 -2 -1 0 |3 3 2 0 |3 4 9 -2 |3 9 1 0 |4 1 1 1 1 |4 9 7 1 1 |5 -8 3 6 0 2 |6 4 4 -2 4 4 -2 |9 6 -4 0 1 1 -4 -4 -4 3 "`,
  );
  expect(await tried("b")).not.toEqual(await tried("a"));
});

test("verify gives the rules, or says that there is no shape", async () => {
  const [learned] = (await verifyWith(exercise())).report.varied;
  expect(learned).toMatchObject({ cases: 3, inputs: 200 });
  expect(learned.rules).toMatchInlineSnapshot(`
    [
      "stdin:",
      "  a line with A (a whole number from 1 to 9)",
      "  a line with A items, each a whole number from -9 to 9",
    ]
  `);

  const bytes = (n) => Buffer.from([0, 255, n, 0]);
  const files = { "cases/a/stdin": bytes(1), "cases/b/stdin": bytes(2), "cases/c/stdin": bytes(3) };
  const solution = 'return [9, 7, 6][stdin.charCodeAt(2) - 1] + "\\n"';
  const { report } = await verifyWith(exercise({ files, solution }));
  expect(report.varied).toMatchObject([{ inputs: 0, whyNone: "no-shape" }]);
});

test("everyone who is listed under a bug fails its input, and every bug is listed", async () => {
  const students = {
    a: startsAtZero,
    b: `${startsAtZero};`,
    c: crashesOnOne,
    d: skipsLast,
    e: largest,
  };
  const { json } = await classWith(exercise(), students);
  expect(json.bugs.map(({ submissions }) => submissions).sort()).toEqual([
    ["a", "b"],
    ["c"],
    ["d"],
  ]);
  for (const { submissions, input } of json.bugs) {
    const answerOf = (code) => new Function("stdin", code)(input.stdin);
    for (const name of submissions) expect(answerOf(students[name])).not.toEqual(answerOf(largest));
  }
});

test("bugs are told apart with cases alone", async () => {
  const dir = exercise({
    files: {
      "assignment.yaml":
        "version: 1\nsubmission: { run: js main }\ngroups: [{ name: cases, points: 3, cases: cases }]",
    },
  });
  const first = program('return xs[0] + "\\n"');
  const crashes = program('return n === 2 ? { signal: "SIGSEGV" } : Math.max(...xs) + "\\n"');
  const { json } = await classWith(dir, { a: first, b: `${first};`, c: crashes });
  expect(json.bugs).toMatchObject([
    { submissions: ["a", "b"], status: "wrong-output", input: { stdin: "3\n4 9 -2\n" } },
    { submissions: ["c"], status: "crashed", input: { stdin: "2\n7 1\n" } },
  ]);
});

test("the suggested cases are the fewest that catch all whom only vary caught", async () => {
  const failsACase = 'return "0\\n"';
  const { report } = await classWith(exercise(), { startsAtZero, crashesOnOne, failsACase });
  const suggested = report.suggested.map(({ failure: { testCase }, catches }) => [
    `${testCase.input.stdin}`,
    `${testCase.expected.get("stdout")}`,
    catches,
  ]);
  expect(suggested).toEqual([["1\n-1\n", "-1\n", ["startsAtZero", "crashesOnOne"]]]);
});

test("when most of the passing class differs from the solution, staff are warned and the input stays", async () => {
  const students = { a: largest, b: `${largest};`, c: `${largest} `, d: startsAtZero };
  const { report, json } = await classWith(exercise({ solution: startsAtZero }), students);
  expect(report.doubts[0]).toMatchObject({ differing: 3, passing: 4 });
  expect(json.results[0].checks.at(-1).counterexample.stdin).toBe("1\n-1\n");
});

test("shrink: true keeps to the rules when the solution takes junk", async () => {
  const { checks } = await checkWith(exercise({ top: "shrink: true" }), 'return "7\\n"');
  expect(checks[0].counterexample.stdin).toBe("1\n0\n");
});
