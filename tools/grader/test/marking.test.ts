// What the marking page's edits do to grades and feedback.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { carryRubric, MarkedClass } from "../src/marking/index.ts";
import { read, write } from "./helpers.ts";
import { classArgs, gradedClass, groups, marker, published } from "./marked-class.ts";
import { grade, right } from "./shout-in-process.ts";

const give = (item, isOn = true) => ({ kind: "item", item, isOn });
const full = { kind: "full", group: "design", isOn: true };
const cell = (column, text, was) => ({ kind: "cell", column, text, was });

async function commentOnLine3(page, text) {
  const [{ path, id }] = (await page.about("ann", "work")).files;
  const lines = ["// two", "const x = 1;", "// four"];
  const place = { file: path, fileId: id, line: 3, excerpt: { firstLine: 2, lines } };
  await page.editOf("ann", { kind: "comment", id: "c", text, place });
}

test("items come off full marks, stop at 0, and change for everyone who has them", async () => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  await page.define("a", -1.5);
  await page.define("b", -4);
  for (const [name, edit] of [
    ["ann", give("a")],
    ["bo", give("a")],
    ["bo", give("b")],
  ])
    await page.editOf(name, edit);
  expect(await page.rows("score")).toEqual([13.5, 0, null]);
  await page.define("a", -0.5);
  await page.editOf("cy", full);
  expect(await page.rows("score")).toEqual([14.5, 0.5, 5]);

  const { ann, bo, cy } = await published(cwd);
  expect([ann.score, bo.score, cy.score]).toEqual([14.5, 0.5, 5]);
  expect(ann.groups[1].rubric).toEqual({ from: 5, items: [{ text: "Item a", points: -0.5 }] });
  expect(read(cwd, "out/feedback/ann.html")).toMatch(/design: 4\.5\/5.*−0\.5.*Item a/);
  expect(await page.about("ann", "feedback")).toBe(read(cwd, "out/feedback/ann.html"));

  await page.edit({ kind: "remove-item", id: "a" });
  expect(await page.rows("score")).toEqual([null, 1, 5]);
  expect((await page.ask("class")).rubric).toMatchObject([{ id: "b", key: "2" }]);
});

test("a rubric whose first item adds counts from 0, and stops at the group's points", async () => {
  const page = await marker(await gradedClass());
  await page.define("a", 4);
  await page.define("b", 3);
  await page.editOf("bo", give("a"));
  for (const item of ["a", "b"]) await page.editOf("cy", give(item));
  expect(await page.rows("score")).toEqual([null, 4, 5]);
});

test("a filled cell wins over the rubric, whose items the student then does not see", async () => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  await page.define("a", -1);
  await page.editOf("ann", give("a"));
  await page.editOf("ann", cell("design", "2"));
  expect((await published(cwd)).ann.score).toBe(12);
  expect(read(cwd, "out/feedback/ann.html")).not.toContain("Item a");
});

test("a hidden group's items reach the student only at the release", async () => {
  const page = await marker(
    await gradedClass({}, { groups: [groups[0], { ...groups[1], hidden: true }] }),
  );
  await page.define("a", -1);
  await page.editOf("ann", give("a"));
  expect(await page.about("ann", "feedback")).not.toContain("Item a");
  expect(await page.about("ann", "feedback", "&release")).toContain("Item a");
});

test("a first item of no points does not hand out a bonus", async () => {
  const bonus = groups.map((group) => (group.manual ? { ...group, bonus: true } : group));
  const page = await marker(await gradedClass({}, { groups: bonus }));
  await page.define("none", 0);
  await page.editOf("ann", give("none"));
  expect((await page.rows("score"))[0]).toBe(10);
});

test("a bug is marked once, and taking that back leaves what was given by hand", async () => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  await page.define("a", -2);
  await page.editOf("cy", give("a"));
  const [{ id: bug, students }] = (await page.ask("class")).bugs;
  await page.edit({ kind: "bug-item", bug, students, item: "a", isOn: true });
  await page.edit({ kind: "bug-comment", bug, students, id: "c", text: "Use capitals" });
  expect([await page.rows("score"), await page.rows("state")]).toEqual([
    [null, 3, 3],
    ["unmarked", "check", "marked"],
  ]);
  expect((await published(cwd)).bo.comments).toEqual([{ text: "Use capitals" }]);

  await page.edit({ kind: "bug-item", bug, students, item: "a", isOn: false });
  await page.edit({ kind: "bug-comment", bug, students, id: "c", text: "" });
  const { bo, cy } = await published(cwd);
  expect([bo.score, bo.comments, cy.score]).toEqual([null, undefined, 3]);
});

test("a bug's item is taken back from just those who are named, so that an undo is exact", async () => {
  const page = await marker(await gradedClass());
  await page.define("a", -2);
  const [{ id: bug, students }] = (await page.ask("class")).bugs;
  const edit = { kind: "bug-item", bug, item: "a" };
  await page.edit({ ...edit, students, isOn: true });
  await page.edit({ ...edit, students: [students[1]], isOn: false });
  expect((await page.ask("class")).bugs[0].items).toEqual([{ id: "a", holders: [students[0]] }]);
});

test("a comment stands beside its code, as text, with its line breaks and its `code`", async () => {
  const cwd = await gradedClass();
  await commentOnLine3(await marker(cwd), "Name `x<y>` better.\n<b>Why?</b>");
  await published(cwd);
  expect(read(cwd, "out/feedback/ann.html")).toMatch(
    /main\.js:3.*<mark data-line="3">const x = 1;\n.*Name <code>x&lt;y><\/code> better\.\n&lt;b>Why/s,
  );
});

test.each([
  ["moves with its code", (code) => `// new\n${code}`, { line: 4 }],
  [
    "stays behind if its code has changed",
    (code) => code.replace("x = 1", "y = 1"),
    { line: 3, isEarlier: true },
  ],
  [
    "stays behind if its code is there twice",
    (code) => `{\n${code}}\n${code}`,
    { line: 3, isEarlier: true },
  ],
])("after a new submission the marks stay, flagged, and a comment %s", async (_, change, place) => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  await page.editOf("ann", full);
  await page.editOf("ann", cell("adjust", "-1"));
  await commentOnLine3(page, "Why?");
  write(cwd, { "in/ann/main.js": change(read(cwd, "in/ann/main.js")) });
  await grade(cwd, classArgs);

  const { ann } = await published(cwd);
  expect(ann.comments).toEqual([{ text: "Why?", file: "main.js", ...place }]);
  expect([ann.score, ann.attention.length, (await page.rows("state"))[0]]).toEqual([
    14,
    2,
    "check",
  ]);
  expect(read(cwd, "out/feedback/ann.html").includes("in an earlier submission")).toBe(
    place.isEarlier === true,
  );
  await page.editOf("ann", { kind: "keep" });
  expect((await published(cwd)).ann).toMatchObject({ score: 14, attention: [] });
});

test("a mark that is made on a screen from before a regrade is flagged", async () => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  const { handIn } = await page.about("ann");
  write(cwd, { "in/ann/main.js": right });
  await grade(cwd, classArgs);
  await page.editOf("ann", { ...full, handIn });
  expect((await page.about("ann")).flags).toEqual([expect.stringContaining("earlier submission")]);
});

test("the page shows a warning whatever words it quotes", async () => {
  const cwd = await gradedClass();
  write(cwd, { "out/marks.csv": "submission,design,excused\nann,,ask in `grade mark`\n" });
  const { attention, flags } = await (await marker(cwd)).about("ann");
  expect([attention, flags]).toEqual([[expect.stringContaining("does not excuse it")], []]);
});

test("marks wait for a student who is missing from one download", async () => {
  const cwd = await gradedClass();
  await (await marker(cwd)).editOf("bo", full);
  const code = read(cwd, "in/bo/main.js");
  rmSync(join(cwd, "in/bo"), { recursive: true });
  expect((await grade(cwd, classArgs)).stderr).toContain(
    "marking.json keeps marks that fit no submission of this run: bo",
  );
  write(cwd, { "in/bo/main.js": code });
  await grade(cwd, classArgs);
  expect((await published(cwd)).bo).toMatchObject({ score: 5, attention: [] });
});

test.each([
  "=SUM(A1) is no loop",
  '-1, since "x"; and\na second line',
  "Très bien",
  "x".repeat(900),
])("a comment in marks.csv comes back whole, and is no formula: %#", async (text) => {
  const cwd = await gradedClass({ "out/marks.csv": "submission;design;mine\r\nann;;keep me\r\n" });
  const page = await marker(cwd);
  await page.editOf("ann", cell("comment", text));
  await page.editOf("ann", cell("design", "2.5"));
  expect((await published(cwd)).ann).toMatchObject({ comment: text, score: 12.5 });
  expect(read(cwd, "out/marks.csv")).toMatch(/ann;"?2,5"?;keep me/);
  expect(read(cwd, "out/marks.csv")).not.toMatch(/;"?[=-]/);
});

test.each([
  ["design", "6", "400 6 is more than the group's 5 points"],
  ["adjust", "two", "must be a number"],
  ["days_late", "1", 'has no "late"'],
  ["hand_in", "x", "no column"],
])("%s of %s is refused, and nothing is written", async (column, text, message) => {
  const cwd = await gradedClass();
  const before = read(cwd, "out/marks.csv");
  await expect((await marker(cwd)).editOf("ann", cell(column, text))).rejects.toThrow(message);
  expect([read(cwd, "out/marks.csv"), existsSync(join(cwd, "out/marking.json"))]).toEqual([
    before,
    false,
  ]);
});

test("two markers lose none of each other's edits, and neither overwrites the other unawares", async () => {
  const cwd = await gradedClass();
  const pages = [await marker(cwd), await marker(cwd)];
  const ids = [..."abcdef"];
  await Promise.all(ids.map((id, at) => pages[at % 2].define(id, -0.5)));
  await Promise.all(ids.map((id, at) => pages[at % 2].editOf("ann", give(id))));
  expect((await published(cwd)).ann.score).toBe(12);
  await pages[0].editOf("ann", cell("comment", "Mine", ""));
  await expect(pages[1].editOf("ann", cell("comment", "Theirs", ""))).rejects.toThrow(
    /409.*"Mine"/,
  );
});

test("a spreadsheet that saves an older marks.csv over the page's entry is noticed", async () => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  const opened = read(cwd, "out/marks.csv");
  await page.editOf("ann", cell("adjust", "2"));
  write(cwd, { "out/marks.csv": opened.replace("bo,,", "bo,,4") });
  expect((await page.about("ann")).reverted).toMatchObject([{ column: "adjust", value: "2" }]);
  const { ann, bo } = await published(cwd);
  expect([ann.attention.join(), bo.score]).toEqual([expect.stringContaining('put "2" into'), 4]);
  await page.editOf("ann", cell("adjust", "2", ""));
  expect((await page.about("ann")).flags).toEqual([]);
});

test.each([
  ["cut short", (text) => text.slice(0, 60), "is damaged: it is not JSON"],
  ["empty", () => "", "is damaged"],
  ["with a misspelt key", (text) => text.replace('"points"', '"pts"'), "is damaged: at rubric.0"],
  [
    "without an item that a student has",
    (text) => text.replace('"id": "a"', '"id": "z"'),
    "ann has an item that is not",
  ],
  ["from a later release", (text) => text.replace('"version": 1', '"version": 2'), "later release"],
])("a marking.json that is %s is named, and never overwritten", async (_, spoil, message) => {
  const cwd = await gradedClass();
  const page = await marker(cwd);
  await page.define("a", -1);
  await page.editOf("ann", give("a"));
  const spoilt = spoil(read(cwd, "out/marking.json"));
  write(cwd, { "out/marking.json": spoilt });
  await expect(page.editOf("bo", full)).rejects.toThrow(/^503 .*marking\.json/);
  expect((await page.ask("class")).problem).toContain(message);
  for (const args of [classArgs, ["publish", "out"], ["mark", "out"]])
    expect(await grade(cwd, args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  expect(read(cwd, "out/marking.json")).toBe(spoilt);
});

test("a rubric and its comments are carried over once, without anybody's marks", async () => {
  const first = await gradedClass();
  const page = await marker(first);
  await page.define("a", 2);
  await page.editOf("ann", give("a"));
  await commentOnLine3(page, "Why?");
  const next = await gradedClass({}, { groups: [groups[0], { ...groups[1], name: "style" }] });
  const carry = () => carryRubric(join(first, "out"), new MarkedClass(join(next, "out")));
  expect([await carry(), await carry()]).toEqual([
    "Added 1 item to the rubric.",
    "Added 0 items to the rubric.",
  ]);
  expect(await (await marker(next)).ask("class")).toMatchObject({
    groups: [{ name: "style", from: "zero" }],
    rubric: [{ group: "style", text: "Item a", points: 2, holders: 0 }],
    phrases: ["Why?"],
  });
});

test("the button publishes as the last time, from its own copy of the gradebook", async () => {
  const book =
    "Student,ID,SIS Login ID,Quiz (1),Lab (7)\nPoints Possible,,,15,15\nA,1,ann,,\nB,2,bo,,3\n";
  const cwd = await gradedClass({ "book.csv": book });
  await published(cwd, "--release", "--gradebook", "book.csv", "--column", "Lab", "--keep-grades");
  rmSync(join(cwd, "book.csv"));
  const page = await marker(cwd);
  expect((await page.ask("class")).lastPublishing).toEqual({
    release: true,
    keepGrades: true,
    gradebook: "book.csv",
    column: "Lab (7)",
  });
  for (const name of ["ann", "bo"]) await page.editOf(name, full);
  expect(await page.ask("publish?release", {})).toContain("filled in for 1 of 2");
  expect(read(cwd, "out/gradebook.csv")).toContain("A,1,ann,15\nB,2,bo,3\n");
});
