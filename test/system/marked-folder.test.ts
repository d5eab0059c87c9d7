// A folder that 31c53be graded and marked must open whole, and its students' copies must still grade.
// Sentences may be reworded, so these tests compare data. test/releases/README.md describes the files.
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folder, read, root, start } from "../support.ts";

const release = join(root, "test/releases/31c53be");
const readJson = (...path) => JSON.parse(read(...path));
const storedReport = readJson(release, "grades/report.json");

function copyOfRelease() {
  const dir = folder();
  cpSync(release, dir, { recursive: true });
  return dir;
}

const grade = (cwd, line) =>
  start("grade", line.split(" "), { cwd, env: { XDG_CACHE_HOME: folder() } });

/** Starts `grade mark`, and returns a function that asks its server as the page does. */
async function markingPage(dir) {
  const server = grade(dir, "mark grades --port 0");
  onTestFinished(async () => void (server.kill("SIGINT") && (await server)));
  const [address] = /http:\S+/.exec(`${await once(server.stdout, "data")}`);
  return async (path, body) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    return (await fetch(address + path, request)).json();
  };
}

/** Each sentence becomes `true`, so that only its presence is compared. */
const withoutWording = (value) =>
  JSON.parse(JSON.stringify(value), (key, member) => {
    if (["message", "reason", "question"].includes(key)) return member !== "";
    const isList = ["attention", "flags", "warnings", "notes"].includes(key);
    return isList ? member.map(Boolean) : member;
  });

const scoresOf = ({ results }) =>
  Object.fromEntries(results.map(({ submission, score }) => [submission, score]));

/** For each common bug: its students, and each mark that was given through it with its holders. */
async function bugsOn(ask) {
  const { bugs, students } = await ask("class");
  const names = (ids) => ids.map((id) => students.find((row) => row.id === id).name).sort();
  const marksOf = ({ items, comments }) =>
    [...items, ...comments].map(({ id, holders }) => `${id}: ${names(holders)}`);
  return Object.fromEntries(bugs.map((bug) => [names(bug.students), marksOf(bug)]));
}

// The first two bugs are on one test, and the stored marks give both the same id.
const storedBugs = {
  "bob,cy": ["operator: bob,cy"],
  "dee,eve": ["product: dee,eve"],
  fay: ["edge: fay"],
  gus: ["edge: gus", "equal: gus"],
  hal: ["last: hal"],
};

test("publishing gives the same grades, report, feedback and suggested cases", async () => {
  const dir = copyOfRelease();
  for (const name of ["report.json", "grades.csv", "feedback", "suggested-cases", "questions"])
    rmSync(join(dir, "grades", name), { recursive: true });
  const { exitCode, stdout, stderr } = await grade(dir, "publish grades --release");
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("0 scores changed")]);
  expect(stderr).toContain(storedReport.warnings[0]);
  expect(stdout).toContain("Is `-1 -1 -1 -1 -1 -1 -1 -1 -1 0` a legal input?");

  const report = readJson(dir, "grades/report.json");
  expect(withoutWording(report)).toMatchObject(withoutWording(storedReport));
  const cases = ["suggested-cases", "questions"].flatMap((name) =>
    readdirSync(join(release, "grades", name), { recursive: true })
      .filter((path) => /(\.py|stdin|stdout)$/.test(path))
      .map((path) => join(name, path)),
  );
  expect(cases).toHaveLength(5);
  for (const path of ["grades.csv", "marks.csv", "marking.json", ...cases])
    expect(read(dir, "grades", path), path).toBe(read(release, "grades", path));

  const told = {
    submission_1: ["Well done, but late."],
    submission_2: ["-1 != 5", "Uses the wrong operator", "Unclear names", "naïvely"],
    submission_4: ["6 != 5", "This multiplies the numbers."],
    submission_6: ["largest([-1])", "Misses an edge case"],
    submission_7: ["add(1, 1)", "Try two equal numbers."],
    submission_8: ["README", "0 -3", "The largest need not be the last."],
  };
  for (const [name, texts] of Object.entries(told))
    for (const text of texts) expect(read(dir, `grades/feedback/${name}.html`)).toContain(text);
});

test("the marking page has the same students, marks, questions and code", async () => {
  const ask = await markingPage(copyOfRelease());
  const view = await ask("class");
  const marks = {};
  for (const { id, name } of view.students) marks[name] = await ask(`marks?student=${id}`);
  const stored = readJson(release, "marking-page.json");
  stored.view.questions = stored.view.questions.map(({ files, isLegal, ...same }) => ({
    ...same,
    inputs: [{ text: expect.toSatisfy((text) => files[0].text.includes(text)) }],
    ...(isLegal && { verdict: "legal" }),
  }));
  expect(view.questions).toMatchObject(stored.view.questions.map(({ question, ...rest }) => rest));
  delete stored.view.questions;
  expect(withoutWording({ view, marks })).toMatchObject(withoutWording(stored));
  const { files } = await ask(`work?student=${marks.bob.id}`);
  const { tokens } = files[0].sections[0].lines[1];
  expect(tokens.map(([text]) => text).join("")).toBe("    return a - b");
});

test("each mark is listed under its own bug, and can be taken back there", async () => {
  const ask = await markingPage(copyOfRelease());
  expect(await bugsOn(ask)).toEqual(storedBugs);
  const [{ id: bug, students }] = (await ask("class")).bugs;
  await ask("edit", { kind: "bug-item", bug, students, item: "operator", isOn: false });
  expect(await bugsOn(ask)).toEqual({ ...storedBugs, "bob,cy": [] });
});

test("--add keeps every score and bug, and finds that the checks are the same", async () => {
  const dir = copyOfRelease();
  const { stderr } = await grade(dir, "class calc late --out grades --add --no-sandbox");
  expect(stderr).not.toContain("have changed");
  const report = readJson(dir, "grades/report.json");
  expect(scoresOf(report)).toEqual({ ...scoresOf(storedReport), submission_10: null });
  expect(report.questions).toMatchObject(storedReport.questions);
  const { "dee,eve": product, ...others } = storedBugs;
  expect(await bugsOn(await markingPage(dir))).toEqual({ ...others, "dee,eve,jo": product });
});

test("a regrade changes no score, and keeps the marks and the answer to a question", async () => {
  const dir = copyOfRelease();
  const { stdout } = await grade(dir, "class calc class --out grades --release --no-sandbox");
  expect(stdout).toContain("0 scores changed");
  expect(read(dir, "grades/grades.csv")).toBe(read(release, "grades/grades.csv"));
  const commentsOf = ({ results }) => results.map(({ comments }) => comments);
  expect(commentsOf(readJson(dir, "grades/report.json"))).toEqual(commentsOf(storedReport));
  const [{ name }] = readJson(release, "grades/marking.json").answers;
  expect(existsSync(join(dir, "grades/suggested-cases", name))).toBe(true);
  expect(existsSync(join(dir, "grades/earlier-1"))).toBe(false);
  expect(await bugsOn(await markingPage(dir))).toEqual(storedBugs);
});

// The scores and the failed tests are those that 31c53be gave.
test.for([
  ["named-copy", "class/submission_4", 5, ["test_add[2-3-5]", "test_add"]],
  ["named-copy", "class/submission_6", 9, ["test_negative"]],
  ["named-copy", "exits", 4, ["test_add[2-3-5]", "test_add[2-2-4]", "test_add"]],
  ["by-line-copy", "class/submission_4", 4, ["add"]],
  ["by-line-copy", "class/submission_6", 4, ["negative"]],
  ["by-line-copy", "exits", 4, ["add"]],
])("the students' copy %s grades %s as before", async ([copy, work, score, failed]) => {
  const { stdout, stderr } = await grade(copyOfRelease(), `check ${copy} ${work} --json`);
  expect(stdout, stderr).not.toBe("");
  const [result] = JSON.parse(stdout).results;
  const names = result.checks.filter(({ status }) => status !== "passed").map(({ name }) => name);
  expect([result.score, names]).toEqual([score, failed]);
});
