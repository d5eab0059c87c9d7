// Notes that the class bears out, and questions for staff on inputs past the rules.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, read, under } from "./helpers.ts";
import { marker } from "./marked-class.ts";
import { grade, graded } from "./shout-in-process.ts";
import { casesOf } from "./stand-in.ts";

function course(solution, inputs, students, config = {}) {
  const answer = new Function("stdin", solution);
  const groups = [
    { name: "output", points: 10, cases: "cases" },
    { name: "more", points: 0, vary: "cases", count: 80 },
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
  return { noted, questions: report.questions, scores: report.results.map(({ score }) => score) };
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
    { input: { stdin: "1\n-1\n" }, submissions: ["s3", "s4"], why: "a negative number" },
  ]);
  expect(read(cwd, "out/index.html")).toContain("2 students who pass every case fail on it");
  expect(read(cwd, "out/feedback/s3.html")).not.toMatch(/legal|negative/);
  expect(readdirSync(join(cwd, "out"))).not.toContain("suggested-cases");
  cpSync(join(cwd, "out/questions"), join(cwd, "hw/cases"), { recursive: true });
  expect((await gradedClass(cwd)).scores).toEqual([10, 10, 10, 7.5, 7.5]);
});

test("an input that everyone fails does not hide the one that few fail", async () => {
  const short = (code) => `if (stdin.split(" ").length > 9) return "";${code}`;
  const { questions } = await gradedClass(
    course(right, lists, [...Array(4).fill(short(right)), short(largest(0))]),
  );
  expect(questions.map(({ submissions, why }) => [submissions.length, why])).toEqual([
    [5, expect.stringContaining("a list of 10 items")],
    [1, "a negative number"],
  ]);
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

test.each([
  [5, 0, 0],
  [4, 1, 4],
  [4, 0, 4],
])(
  "where %i differ on a tie and %i agree with the solution, %i get a note",
  async (differing, agreeing, notes) => {
    const students = [
      ...Array(differing).fill(place("lastIndexOf")),
      ...Array(agreeing).fill(place("indexOf")),
    ];
    const { noted, questions } = await gradedClass(course(place("indexOf"), noTies, students));
    expect(noted).toHaveLength(notes);
    expect(questions.map(({ submissions }) => submissions.length)).toEqual(notes === 0 ? [5] : []);
  },
);

test("a note that is taken back makes way for one that the class bears out", async () => {
  const students = [
    ...Array(4).fill(place("lastIndexOf")),
    `if (stdin.startsWith("5")) return "";${place("lastIndexOf")}`,
  ];
  expect((await gradedClass(course(place("indexOf"), noTies, students))).noted).toEqual(["s4"]);
});

test("with a validator the class changes nothing, and no question is asked", async () => {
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
  );
  expect((await grade(cwd, ["verify", "hw"])).stdout).toContain("A is the length of B");
  expect((await gradedClass(cwd)).noted).toEqual(["s1"]);
  expect((await graded(cwd, ["check", "hw", "class/s1"])).checks.at(-1).counterexample.stdin).toBe(
    "2 aa\n",
  );
});

test("the sign of a zero gives no note", async () => {
  const product = (zero) =>
    `const [a, b] = stdin.split(" "); return a * b ? (a * b).toFixed(2) + "\\n" : "${zero}\\n"`;
  const cwd = course(
    product("0.00"),
    ["2 -3\n", "-4 5\n", "7 1\n"],
    [product("-0.00"), product("-0.01")],
  );
  expect((await gradedClass(cwd)).noted).toEqual(["s1"]);
});

test("a yes goes to suggested-cases/, and an answered question is not asked again", async () => {
  const cwd = course(right, lists, [right, right, right, largest(0), largest(0)]);
  await gradedClass(cwd);
  const page = await marker(cwd);
  const [{ name }] = (await page.ask("class")).questions;
  const answer = (isLegal) => page.edit({ kind: "answer", question: name, isLegal });
  const isSuggested = () => existsSync(join(cwd, "out/suggested-cases", name, "expected/stdout"));
  await answer(true);
  expect(isSuggested()).toBe(true);
  expect([(await gradedClass(cwd)).questions, isSuggested()]).toEqual([[], true]);
  await answer(false);
  expect([isSuggested(), (await gradedClass(cwd)).questions]).toEqual([false, []]);
  await answer(null);
  expect((await gradedClass(cwd)).questions).toHaveLength(1);
});
