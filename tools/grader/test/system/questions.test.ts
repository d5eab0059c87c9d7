// Questions outside the class's own folder: on the marking page in a real browser, and in both exports.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixture, folder, grade, graded, need, read, write } from "../helpers.ts";
import { casesOf } from "../stand-in.ts";
import { autograder } from "./autograder.ts";
import { findAxeViolations, openPage, startServer } from "./marking-page.ts";

const largest = (start) => `input()\nprint(max([${start}*map(int, input().split())]))\n`;
const wrongOnOne = `n = int(input())\nprint(max(map(int, input().split())) if n > 1 else "<b>")\n`;

function course(context, keys = "") {
  need(context, "python3");
  return folder({
    "hw/assignment.yaml": `version: 1
solution: solution
submission: { run: python3 main.py }
groups:
  - { name: output, points: 10, cases: cases }
  - { name: beyond, points: 0, vary: cases, count: 20, ${keys} }`,
    "hw/solution/main.py": largest(""),
    ...casesOf("hw/cases", {
      a: ["3\n4 1 7\n", "7\n"],
      b: ["2\n9 9\n", "9\n"],
      c: ["4\n2 8 5 3\n", "8\n"],
    }),
    "in/ann/main.py": wrongOnOne,
    "in/bob/main.py": largest("0, "),
  });
}

test("one key answers a question, and the next publishing gives the notes", async (context) => {
  const cwd = course(context);
  await grade(cwd, ["class", "hw", "in", "--out", "out", "--seed", "1"]);
  const { page, texts, until, type } = await openPage(
    context,
    "chrome",
    (await startServer(cwd)).address,
  );
  await type("q");
  await until("dialog", /Question 1 of 2.*What is new: a list of 1 item/);
  expect(await texts("dialog figcaption")).toEqual([
    "Input",
    "The solution's answer",
    "The answer of 1 student",
  ]);
  expect((await texts("dialog pre")).at(-1)).toBe("<b>");
  expect(await findAxeViolations(page)).toEqual([]);
  await type("y");
  await until("dialog", /Question 2 of 2.*a negative number/);
  await type("w");
  await until("dialog", /Fix the solution.*All are answered/);
  await type("un");
  await until("dialog", /next nearest input.*All are answered/);
  await expect
    .poll(() => read(cwd, "out/marking.json"), { timeout: 20_000 })
    .toContain('"isLegal": false');
  const { report } = await graded(cwd, ["publish", "out"]);
  expect(report.results.map(({ checks }) => checks.at(-1).status)).toEqual([
    "wrong-output",
    "passed",
  ]);
});

const reviews = [
  ["review: true", false],
  ["review: false", true],
];

test.for(reviews)(
  "with %s, it is %s that Gradescope runs the group",
  async ([keys, isKept], context) => {
    const cwd = course(context, keys);
    const { stdout } = await grade(cwd, ["export", "gradescope", "hw", "--out", "b.zip"]);
    expect(stdout.includes("Left out the group beyond")).toBe(!isKept);
    const { results } = await autograder(context, cwd, "hw");
    expect(JSON.stringify(await results({ "main.py": wrongOnOne })).includes("beyond")).toBe(
      isKept,
    );
  },
);

test.for(reviews)(
  "with %s, it is %s that the students' copy has the group",
  async ([keys, isKept]) => {
    const cwd = folder();
    cpSync(fixture("card-game/cases/visible"), join(cwd, "hw/cases"), { recursive: true });
    write(cwd, {
      "hw/assignment.yaml": `version: 1
reference: game
submission: { run: ./game }
args: [alice.txt, bob.txt]
compare: loose
groups:
  - { name: output, points: 10, cases: cases }
  - { name: beyond, points: 0, vary: cases, count: 5, ${keys} }`,
    });
    const { stdout } = await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
    expect(stdout.includes("give it `review: false`")).toBe(!isKept);
    const copied = read(cwd, "copy/assignment.yaml");
    expect([/vary:/.test(copied), /review: false/.test(copied)]).toEqual([isKept, isKept]);
  },
);
