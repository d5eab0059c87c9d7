// What a student's page says about their score, and which failure it shows.
import { expect, test } from "vitest";
import { onStudentMachine } from "../src/feedback/index.ts";
import { renderFeedback } from "../src/report/index.ts";
import { studentView } from "../src/report/student-view.ts";
import { checkSubmission } from "../src/workflows/check.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { folder, read } from "./helpers.ts";
import { failing, scriptedAssignment, useScriptedFramework } from "./scripted-framework.ts";
import { grade, right, shout, wrong } from "./shout-in-process.ts";
import { handIn, standIn } from "./stand-in.ts";

useScriptedFramework();

const textOf = (html) =>
  html
    .replace(/<style>.*<\/style>/s, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ");

async function resultOf(dir, main) {
  const assignment = openAssignment(dir, []);
  const request = { groupNames: [], seed: "public", privatePaths: [], target: onStudentMachine };
  return (await checkSubmission(assignment, handIn("s", main, assignment), standIn(), request))
    .results[0];
}

async function pageWith(marks, files = {}) {
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "more", points: 5, cases: "more", hidden: true },
    { name: "design", points: 5, manual: true },
    { name: "extra", points: 0, cases: "cases" },
  ];
  const late = { due: "2027-02-03T23:59Z", percentPerDay: 10 };
  const cwd = folder({
    ...shout({ groups, late }),
    "hw/more/x/stdin": "x",
    "hw/more/x/expected/stdout": "X",
    "in/ann/main.js": right,
    "out/marks.csv": marks,
    ...files,
  });
  const { stderr, exitCode } = await grade(cwd, ["class", "hw", "in", "--out", "out"]);
  expect(exitCode, stderr).toBe(0);
  return textOf(read(cwd, "out/feedback/ann.html"));
}

test("before the release, the page says what the whole assignment is worth, and what lateness is a share of", async () => {
  const page = await pageWith("submission,design,days_late\nann,4,1\n");
  expect(page).toContain(
    "14/15 on the checks released so far, before adjustments. The whole assignment has 20 points",
  );
  expect(page).toContain("costs 2 points. Each day costs 10% of the whole assignment's 20 points");
  expect([page.includes("✗"), page]).toEqual([
    false,
    expect.stringMatching(/extra 2 of 2 passed no points/),
  ]);
});

test("an override is the score that the page shows", async () => {
  expect(await pageWith("submission,override\nann,18\n")).toMatch(
    /ann 18\/20 set by the course staff/,
  );
});

test("of two cases that fail, the short one is shown", async () => {
  const long = "word\n".repeat(400);
  const page = await pageWith("submission\n", {
    "in/ann/main.js": wrong,
    "hw/cases/a-long/stdin": long,
    "hw/cases/a-long/expected/stdout": long.toUpperCase(),
  });
  expect(page.match(/basic\/[\w-]+/g)).toEqual(["basic/one"]);
});

test("of two cases that are both too long to show whole, the shorter one is shown", async () => {
  const caseOf = (name, lines) => ({
    [`hw/cases/${name}/stdin`]: "word\n".repeat(lines),
    [`hw/cases/${name}/expected/stdout`]: "WORD\n".repeat(lines),
  });
  const page = await pageWith("submission\n", {
    "in/ann/main.js": wrong,
    ...caseOf("one", 3000),
    ...caseOf("two", 1000),
  });
  expect(page.match(/basic\/[\w-]+/g)).toEqual(["basic/two"]);
});

test("a group that has hidden tests says so", async () => {
  const script = { d: { about: { visibility: "after_published" } } };
  const result = await resultOf(scriptedAssignment(script), `${JSON.stringify(script)} `);
  expect(textOf(renderFeedback(studentView(result, false)))).toContain(
    "3 of 3 passed; further tests are not released yet",
  );
});

test("of failures that differ only in their values, three are shown in full", async () => {
  const script = Object.fromEntries(
    [..."abcd"].map((name, at) => [name, failing(`got ${at}\nand more`)]),
  );
  const result = await resultOf(scriptedAssignment(), JSON.stringify(script));
  expect(textOf(renderFeedback(studentView(result, false))).match(/unit\/\w/g)).toEqual([
    "unit/a",
    "unit/b",
    "unit/c",
  ]);
});
