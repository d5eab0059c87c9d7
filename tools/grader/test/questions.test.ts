// In a class, what `vary` finds is a question for staff until they say yes.
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { folder, read, under } from "./helpers.ts";
import { marker, published } from "./marked-class.ts";
import { grade, graded } from "./shout-in-process.ts";
import { casesOf } from "./stand-in.ts";

function course(solution, inputs, students, { review, hidden, ...config } = {}) {
  const answer = new Function("stdin", solution);
  const groups = [
    { name: "output", points: 10, cases: "cases", hidden },
    { name: "more", points: 0, vary: "cases", count: 80, review },
  ];
  return folder({
    "hw/assignment.yaml": stringify({
      version: 1,
      solution: "solution",
      submission: { run: "js main.js" },
      groups,
      ...config,
    }),
    "hw/solution/main.js": solution,
    ...casesOf(
      "hw/cases",
      Object.fromEntries(inputs.map((input, at) => [at, [input, answer(input)]])),
    ),
    ...under(
      "class",
      Object.fromEntries(students.map((code, at) => [`s${at}/main.js`, `${code} // ${at}`])),
    ),
  });
}

async function gradedClass(cwd, ...flags) {
  const { report } = await graded(cwd, [
    "class",
    "hw",
    "class",
    "--out",
    "out",
    "--seed",
    "1",
    ...flags,
  ]);
  const noted = report.results
    .filter(({ checks }) => checks.at(-1).status !== "passed")
    .map(({ submission }) => submission);
  const { questions, results } = report;
  const asked = questions.map(({ input, submissions }) => [input.stdin, ...submissions]);
  return { noted, questions, asked, results, scores: results.map(({ score }) => score) };
}

const lists = ["3\n4 1 7\n", "2\n9 5\n", "4\n2 8 8 3\n"];
const largest = (start) =>
  `return Math.max(${start}, ...stdin.trim().split(/\\s+/).slice(1).map(Number)) + "\\n"`;
const right = largest(-Infinity);

test("a bug past the rules is a question, which no student sees, and which one move makes a case", async () => {
  const cwd = course(right, lists, [right, right, right, largest(0), largest(0)]);
  const { noted, questions, scores } = await gradedClass(cwd);
  expect([noted, scores]).toEqual([[], Array(5).fill(10)]);
  expect(questions).toMatchObject([
    {
      input: { stdin: "2\n-1 -1\n" },
      submissions: ["s3", "s4"],
      why: expect.stringContaining("a negative number"),
      expected: "-1",
      answers: [{ text: "0", submissions: ["s3", "s4"] }],
    },
  ]);
  expect(read(cwd, "out/index.html")).toContain("2 students who pass every case fail on it");
  expect(read(cwd, "out/feedback/s3.html")).not.toMatch(/legal|negative/);
  expect(readdirSync(join(cwd, "out"))).not.toContain("suggested-cases");
  cpSync(join(cwd, "out/questions"), join(cwd, "hw/cases"), { recursive: true });
  expect((await gradedClass(cwd)).scores).toEqual([10, 10, 10, 7.5, 7.5]);
});

const wrongOnOne = `if (stdin[0] === "1") return "";${right}`;

test("a bug within the rules is a question too, and nothing of it reaches its student", async () => {
  const cwd = course(right, lists, [right, wrongOnOne]);
  const { noted, asked, results } = await gradedClass(cwd);
  expect([noted, asked]).toEqual([[], [["1\n1\n", "s1"]]]);
  expect(results[1].checks.at(-1).counterexample).toBeUndefined();
  await published(cwd, "--release");
  expect(read(cwd, "out/feedback/s1.html").replaceAll("s1", "s0")).toBe(
    read(cwd, "out/feedback/s0.html"),
  );
  expect((await grade(cwd, ["publish", "out"])).stdout).toContain("1 question is waiting for you");
});

test("with review: false, notes keep to the rules, and the rest are questions", async () => {
  const cwd = course(right, lists, [wrongOnOne, largest(0)], { review: false });
  const { noted, asked } = await gradedClass(cwd);
  expect([noted, asked]).toEqual([["s0"], [["2\n-1 -1\n", "s1"]]]);
});

test("a student is asked about by the nearest input, though a farther one catches more", async () => {
  const onZero = `if (/ 0\\n/.test(stdin)) return "";${largest(0)}`;
  const { asked } = await gradedClass(course(right, lists, [...Array(3).fill(largest(0)), onZero]));
  expect(asked).toEqual([
    [expect.stringMatching(/^[\d\s]+ 0\n$/), "s3"],
    ["2\n-1 -1\n", "s0", "s1", "s2", "s3"],
  ]);
});

test("at most eight questions are open", async () => {
  const students = [1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((n) =>
    ["<", ">="].map(
      (sign) =>
        `if (stdin[0] == ${n} && stdin[2] ${sign} 2 && !${JSON.stringify(lists)}.includes(stdin)) return "";${right}`,
    ),
  );
  expect((await gradedClass(course(right, lists, students))).questions).toHaveLength(8);
});

test("a list of one item is tried, though every case has an even number", async () => {
  const even = ["2\n4 1\n", "4\n9 5 1 2\n", "6\n2 8 8 3 1 1\n"];
  const { asked } = await gradedClass(course(right, even, [wrongOnOne]));
  expect(asked).toEqual([[expect.stringMatching(/^1\n\d\n$/), "s0"]]);
});

test("a size that the solution names is tried", async () => {
  const upTo = (size) => `return stdin.trim().slice(0, ${size}) + "\\n"`;
  const { questions } = await gradedClass(
    course(upTo(120), ["plum\n", "fig\n", "banana\n"], [upTo(120), upTo(64)]),
  );
  expect(questions.map(({ input, submissions }) => [input.stdin.length, submissions])).toEqual([
    [66, ["s1"]],
  ]);
});

const place = (find) =>
  `const all = stdin.trim().split(/\\s+/).slice(1).map(Number); return all.${find}(Math.max(...all)) + "\\n"`;
const noTies = ["3\n4 1 7\n", "2\n9 5\n", "4\n3 3 8 2\n"];

test("with a validator, notes come at once, and no question is asked", async () => {
  const cwd = course(place("indexOf"), noTies, Array(5).fill(place("lastIndexOf")), {
    validator: "js {assignment}/solution/main.js",
  });
  const { noted, questions } = await gradedClass(cwd);
  expect([noted.length, questions]).toEqual([5, []]);
});

test("a number that is the length of a text stays so, also in what is shrunk", async () => {
  const trusting = 'const [n, word] = stdin.trim().split(" "); return word.slice(0, n) + "\\n"';
  const cwd = course(
    'return stdin.trim().split(" ")[1] + "\\n"',
    ["4 plum\n", "3 fig\n", "6 banana\n"],
    [trusting, trusting.replace("0, n", "0, n == 2 ? 1 : n")],
    { review: false },
  );
  expect((await grade(cwd, ["verify", "hw"])).stdout).toContain("A is the length of B");
  expect((await gradedClass(cwd)).noted).toEqual(["s1"]);
  expect((await graded(cwd, ["check", "hw", "class/s1"])).checks.at(-1).counterexample.stdin).toBe(
    "2 aa\n",
  );
});

test("the sign of a zero is no difference", async () => {
  const product = (zero) =>
    `const [a, b] = stdin.split(" "); return a * b ? (a * b).toFixed(2) + "\\n" : "${zero}\\n"`;
  const cwd = course(
    product("0.00"),
    ["2 -3\n", "-4 5\n", "7 1\n"],
    [product("-0.00"), product("-0.01")],
  );
  expect((await gradedClass(cwd)).asked).toEqual([[expect.any(String), "s1"]]);
});

/** A class in which the first question has been put to staff. */
async function asking(students, config) {
  const cwd = course(right, lists, students, config);
  await gradedClass(cwd);
  const page = await marker(cwd);
  const [{ name }] = (await page.ask("class")).questions;
  const answer = (isLegal, more) => page.edit({ kind: "answer", question: name, isLegal, ...more });
  const notes = async (...flags) =>
    Object.values(await published(cwd, ...flags)).map(
      ({ checks }) => checks.at(-1).counterexample?.stdin,
    );
  return { cwd, page, name, answer, notes };
}

test("a yes gives the note to all who fail that input, and taking it back removes it", async () => {
  const failsACase = `if (stdin[0] === "4") return "";${largest(0)}`;
  const { cwd, page, answer, notes } = await asking([right, largest(0), failsACase]);
  await answer(true);
  expect(await notes()).toEqual([undefined, "2\n-1 -1\n", "2\n-1 -1\n"]);
  expect(read(cwd, "out/feedback/s1.html")).toContain("-1 -1");
  expect((await page.ask("class")).bugs.map(({ students }) => students.length)).toContain(2);
  expect((await gradedClass(cwd)).noted).toEqual(["s1", "s2"]);
  await answer(null);
  expect(await notes()).toEqual([undefined, undefined, undefined]);
  expect(read(cwd, "out/feedback/s1.html")).not.toContain("-1 -1");
});

test("a note that was made from hidden cases waits for the release", async () => {
  const { cwd, answer, notes } = await asking([largest(0)], { hidden: true });
  await answer(true);
  await notes();
  expect(read(cwd, "out/feedback/s0.html")).not.toContain("-1 -1");
  await notes("--release");
  expect(read(cwd, "out/feedback/s0.html")).toContain("-1 -1");
});

test("a yes holds for a submission that is added later", async () => {
  const { cwd, answer, notes } = await asking([largest(0)]);
  await answer(true);
  const late = folder({ "s1/main.js": largest(0), "s2/main.js": right });
  await grade(cwd, ["class", "hw", late, "--out", "out", "--add"]);
  expect(await notes()).toEqual(["2\n-1 -1\n", "2\n-1 -1\n", undefined]);
});

test("a yes goes to suggested-cases/, and an answered question is not asked again", async () => {
  const { cwd, name, answer } = await asking([right, largest(0)]);
  const isSuggested = () => existsSync(join(cwd, "out/suggested-cases", name, "expected/stdout"));
  await answer(true);
  expect(isSuggested()).toBe(true);
  expect([(await gradedClass(cwd)).questions, isSuggested()]).toEqual([[], true]);
  await answer(false);
  const refused = await gradedClass(cwd);
  expect([isSuggested(), refused.questions, refused.noted]).toEqual([false, [], []]);
  await answer(null);
  expect((await gradedClass(cwd)).questions).toHaveLength(1);
});

test("after a no, the next grading asks about the next nearest input", async () => {
  const { cwd, answer } = await asking([`if (/\\s0\\s/.test(stdin)) return "";${largest(0)}`]);
  expect((await gradedClass(cwd)).asked).toEqual([["2\n0 0\n", "s0"]]);
  await answer(false);
  expect((await gradedClass(cwd)).asked).toEqual([["2\n-1 -1\n", "s0"]]);
});

test("when the solution is the one that is wrong, nobody gets a note, and staff are reminded", async () => {
  const { cwd, answer, notes } = await asking([largest(0)]);
  await answer(true, { isSolutionWrong: true });
  expect(await notes()).toEqual([undefined]);
  expect((await grade(cwd, ["publish", "out"])).stderr).toContain(
    "the solution is wrong on `2 ⏎ -1 -1`",
  );
});

test("a yes is asked again once the solution gives another answer", async () => {
  const { cwd, answer } = await asking([largest(0)]);
  await answer(true);
  writeFileSync(
    join(cwd, "hw/solution/main.js"),
    `if (stdin.includes("-")) return "7\\n";${right}`,
  );
  const { noted, asked } = await gradedClass(cwd);
  expect([noted, asked]).toEqual([[], [["2\n-1 -1\n", "s0"]]]);
});

const configured = (cwd, groups) =>
  writeFileSync(
    join(cwd, "hw/assignment.yaml"),
    stringify({ ...parse(read(cwd, "hw/assignment.yaml")), groups }),
  );
const output = { name: "output", points: 10, cases: "cases" };
const more = { name: "more", points: 0, vary: "cases", count: 80 };

test("review: false gives no note while an input within the rules stands refused", async () => {
  const { cwd, answer } = await asking([wrongOnOne]);
  await answer(false);
  configured(cwd, [output, { ...more, review: false }]);
  expect((await gradedClass(cwd)).noted).toEqual([]);
  await answer(true);
  const { results } = await gradedClass(cwd);
  expect(
    results[0].checks.filter(({ group }) => group === "more").map(({ status }) => status),
  ).toEqual(["wrong-output"]);
});

test("an accepted input that has become a hidden case is no longer shown", async () => {
  const { cwd, answer } = await asking([largest(0)]);
  await answer(true);
  cpSync(join(cwd, "out/suggested-cases"), join(cwd, "hw/secret"), { recursive: true });
  configured(cwd, [output, { name: "secret", points: 1, cases: "secret", hidden: true }, more]);
  expect((await gradedClass(cwd)).scores).toEqual([10]);
  expect(read(cwd, "out/feedback/s0.html")).not.toContain("-1 -1");
});

test("two groups that ask about one input each get their own answer", async () => {
  const cwd = course(right, lists, [largest(0)]);
  configured(cwd, [output, more, { ...more, name: "again" }]);
  await gradedClass(cwd);
  const page = await marker(cwd);
  const names = (await page.ask("class")).questions.map(({ name }) => name);
  expect(new Set(names).size).toBe(2);
  await page.edit({ kind: "answer", question: names[1], isLegal: true });
  expect((await published(cwd)).s0.checks.slice(-2).map(({ status }) => status)).toEqual([
    "passed",
    "wrong-output",
  ]);
});

test("answers outlast a grading without their group", async () => {
  const { cwd, answer } = await asking([largest(0)]);
  await answer(true);
  await gradedClass(cwd, "--group", "output");
  expect((await gradedClass(cwd, "--seed", "3")).noted).toEqual(["s0"]);
});

test("after the solution changes its answer, the old one is in no note and no suggested case", async () => {
  const { cwd, answer, notes } = await asking([largest(0)]);
  await answer(true);
  writeFileSync(join(cwd, "hw/solution/main.js"), largest(0));
  await grade(cwd, ["class", "hw", folder({ "s1/main.js": right }), "--out", "out", "--add"]);
  await answer(true);
  expect(await notes()).toEqual([undefined, "2\n-1 -1\n"]);
  writeFileSync(join(cwd, "hw/solution/main.js"), right);
  writeFileSync(join(cwd, "class/s0/main.js"), right);
  await gradedClass(cwd);
  await gradedClass(cwd);
  expect(existsSync(join(cwd, "out/suggested-cases"))).toBe(false);
});

const table = `return ({ ${lists.map((input) => `${JSON.stringify(input)}: ${Math.max(...input.trim().split(/\s/).slice(1))}`)} }[stdin] ?? 0) + "\\n"`;

test("a program that holds the cases' answers needs attention, and keeps its score", async () => {
  const withAnIf = `if (stdin === ${JSON.stringify(lists[2])}) return "8\\n"; if (stdin[0] > 3) return "";${right}`;
  const keepsExample = `const example = ${JSON.stringify(lists[2])};${wrongOnOne}`;
  const cwd = course(right, lists, [table, withAnIf, keepsExample, wrongOnOne, right]);
  const { results, scores } = await gradedClass(cwd);
  expect(scores).toEqual(Array(5).fill(10));
  expect(results.map(({ attention }) => attention.length)).toEqual([1, 1, 0, 0, 0]);
  expect(results[0].attention[0]).toMatch(
    /holds the values of 3 of the 3 cases, such as .* at main.js:1/,
  );
  expect(read(cwd, "out/feedback/s0.html")).not.toContain("holds the values");
});

test("an input that staff have refused is no evidence of that", async () => {
  const onZero = `if (stdin === ${JSON.stringify(lists[2])}) return "8\\n"; if (/\\s0\\s/.test(stdin)) return "";${right}`;
  const { cwd, answer } = await asking([onZero]);
  expect((await published(cwd)).s0.attention).toHaveLength(1);
  await answer(false);
  expect((await published(cwd)).s0.attention).toEqual([]);
});
