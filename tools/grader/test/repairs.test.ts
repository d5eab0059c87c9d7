import { describe, expect, test } from "vitest";
import { absentFiles } from "../src/grading/repairs/candidates.ts";
import { renderGradescope } from "../src/lms/gradescope/results-file.ts";
import { renderClass } from "../src/report/class-summary.ts";
import { renderFeedback } from "../src/report/html/feedback.tsx";
import { renderOverview } from "../src/report/html/overview.tsx";
import { studentView } from "../src/report/student-view.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { assignmentIn, checkWith, classWith, standIn, treeOf, upper } from "./stand-in.ts";

const wrong = "return stdin";
const python = (submission = {}, config = {}, files = {}) =>
  assignmentIn(
    { submission: { files: ["main.py"], run: "js main.py", ...submission }, ...config },
    files,
  );
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
/** Code for a stand-in command that fails with `stderr` unless `condition` holds. */
const demand = (condition, stderr = "") =>
  `if (!(${condition})) return { exitCode: 1, stderr: ${JSON.stringify(stderr)} };`;

test.each([
  "Main.py",
  "main (1).py",
  "main-2.py",
  "main - Copy (2).py",
  "Copy of main.py",
  "main.py.txt",
  "main.py.py",
  "ann_main.py",
  "Ann Lee - MAIN (1).PY",
])("%s is taken for main.py, though there is other code", async (name) => {
  const files = { [name]: upper, "helper.py": wrong, "test_main.py": wrong };
  expect(await checkWith(python(), files)).toMatchObject({
    score: 10,
    notes: [`Graded ${name} as main.py; give it that name`],
    attention: [],
  });
});

test.each([
  ["class Node: pass", []],
  ["class Queue: pass", ["node.py"]],
])("a helper with %j stands for an absent file: %j", (helper, candidates) => {
  const dir = python(
    { files: ["main.py", "fifo.py"] },
    { solution: "solution" },
    { "solution/main.py": upper, "solution/fifo.py": "class Queue: pass" },
  );
  const submitted = treeOf({ "main.py": "import node", "node.py": helper });
  expect(absentFiles(submitted, openAssignment(dir))).toMatchObject([
    { path: "fifo.py", candidates },
  ]);
});

test("the only file of its kind is taken, also where only `run` names the file", async () => {
  const files = { "contest.py": upper, "notes.txt": "hello" };
  expect((await checkWith(python(), files)).score).toBe(10);
  expect((await checkWith(python({ files: [] }), files)).score).toBe(10);
});

test.each([
  { "test_main.py": wrong, "MainTest.py": wrong },
  { "tests/main.py": wrong },
  { ".venv/lib/main.py": wrong },
  { "myenv/pyvenv.cfg": "x", "myenv/bin/main.py": wrong },
  { "lib/site-packages/main.py": wrong, "node_modules/main.py": wrong },
  { "old/main.py": wrong, "scratch.py": wrong },
  { "driver.py": wrong, "copy/driver.py": wrong },
])("%j is no candidate and no top folder", async (others) => {
  const submission = { ignore: ["old/", "scratch.py"], provide: "given" };
  const dir = python(submission, {}, { "given/driver.py": "" });
  expect(await checkWith(dir, { "mine.py": upper, ...others })).toMatchObject({
    score: 10,
    attention: [],
  });
  const { attention } = await checkWith(dir, { README: "hello", ...others });
  expect(attention.join()).not.toContain("could be");
});

test.each([
  ["main (1).py", "main (2).py"],
  ["a.py", "b.py"],
])("between %s and %s there is no guess", async (one, other) => {
  const { score, attention, report } = await classWith(python(), {
    ann: { [one]: upper, [other]: upper },
  });
  const why = `more than one file could be it (${one}, ${other})`;
  expect([score, attention]).toEqual([0, [expect.stringContaining(why)]]);
  const [result] = report.results;
  const plain = new Proxy({}, { get: () => String });
  for (const text of [
    renderClass(report, plain, []),
    renderOverview(report, () => ""),
    renderFeedback(studentView(result, false)),
    renderGradescope(result, 0),
  ])
    expect(text).toContain(why);
});

test("a submission that starts without a listed file is left alone, and run once", async () => {
  const machine = standIn();
  const dir = python({ files: ["main.py", "util.py"] });
  const files = { "main.py": 'return "ONE\\n"', "Util.py": "x", "scratch.py": "x" };
  const result = await checkWith(dir, files, { machine });
  expect(result).toMatchObject({ score: 5, notes: [], attention: [] });
  // One more run, through a shell, records the lines for the feedback.
  expect(machine.runs.filter(({ job }) => job.argv[0] === "js")).toHaveLength(2);
});

test("a C++ file with another of its endings is of the same kind", async () => {
  const dir = python({ files: ["main.cpp"], run: "js main.cpp" });
  expect((await checkWith(dir, { "guess.cc": upper })).score).toBe(10);
});

test("an untouched copy of the starter is not graded in place of the work beside it", async () => {
  const dir = python({}, { starter: "start" }, { "start/main.py": wrong });
  const files = { "a-starter/main.py": wrong, "final/main.py": upper };
  expect(await checkWith(dir, files)).toMatchObject({ score: 10, attention: [] });
});

test("no repair lowers a score", async () => {
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "style", points: 5, command: "js lint" },
  ];
  const dir = python(
    { provide: "given" },
    { groups },
    { "given/lint": demand("!files['main.py']") },
  );
  expect(await checkWith(dir, { "Main.py": wrong })).toMatchObject({
    score: 5,
    attention: [expect.stringContaining("Main.py")],
  });
  expect((await checkWith(dir, { "Main.py": upper })).score).toBe(10);
});

test("a file that only a group's shell line loads is repaired, in its package's folder", async () => {
  const dir = assignmentIn(
    {
      submission: { files: ["maps/Tree.java"], run: undefined, provide: "given" },
      groups: [{ name: "unit", points: 10, command: "js suite" }],
    },
    {
      "given/suite": demand("files['maps/Tree.java'] && files['maps/Node.java']"),
      "given/maps/Map.java": "",
    },
  );
  const result = await checkWith(dir, { "Tree.java": "x", "Node.java": "x", "Map.java": "x" });
  expect(result).toMatchObject({ score: 10, attention: [] });
});

test("a header that the student includes by its old name keeps that too", async () => {
  const submission = {
    files: ["main.c", "list.h"],
    build: "js cc",
    run: "js app",
    provide: "given",
  };
  const cc = `${demand("files['main.c'] && files['List.h']")} return { write: { app: "${upper}" } }`;
  const dir = assignmentIn({ submission }, { "given/cc": cc });
  const result = await checkWith(dir, { "Main.c": '#include "List.h"', "List.h": "x" });
  expect(result.score).toBe(10);
});

test("a source in UTF-16 is converted, and data is left as it is", async () => {
  const code = `${demand("files['data.txt'].includes('\\0')")} ${upper}`;
  expect(
    await checkWith(python(), { "main.py": utf16(code), "data.txt": utf16("x") }),
  ).toMatchObject({
    score: 10,
    notes: ["Converted main.py from UTF-16 to UTF-8"],
  });
});

test.each([
  ["A.java", "\uFEFFa\r\n", "a\r\n"],
  ["go.sh", "\uFEFFa\r\n", "a\n"],
  ["Makefile", "a\r\n", "a\n"],
  ["tool", "#!/bin/sh\r\n", "#!/bin/sh\n"],
  ["tool", "#!/bin/sh\r\n\0", "#!/bin/sh\r\n\0"],
  ["a.cpp", "\uFEFFa\r\n", "\uFEFFa\r\n"],
  ["data.txt", "\uFEFFa\r\n", "\uFEFFa\r\n"],
])("%s holding %j is tried as %j", async (name, given, tried) => {
  const main = `${demand(`files["${name}"] === ${JSON.stringify(tried)}`)} ${upper}`;
  const { score, notes } = await checkWith(python(), { "main.py": main, [name]: given });
  expect([score, notes.length > 0]).toEqual([10, given !== tried]);
});

test("a program that needs its Windows line ends keeps them", async () => {
  const files = {
    "main.py": `${demand("files['a.sh'].includes('\\r')")} ${upper}`,
    "a.sh": "\r\n",
  };
  expect(await checkWith(python(), files)).toMatchObject({ score: 10, notes: [] });
});

test.each([
  [
    { "a.py": Buffer.from("\n# caf\xe9", "latin1") },
    "SyntaxError: Non-UTF-8 code starting with '\\xe9' in file a.py on line 2",
    "a.py is not UTF-8 text, as line 2 shows; save it as UTF-8",
  ],
  [
    { "inc/List.h": "x" },
    "a.c:1:10: fatal error: list.h: No such file or directory",
    "there is a inc/List.h, but letter case matters",
  ],
  [{ "Util.py": "x" }, "ModuleNotFoundError: No module named 'util'", "there is a Util.py"],
  [
    { "Main.java": "/* package a; */\npackage hw1;" },
    "Error: Could not find or load main class Main",
    "Main.java has the line `package hw1;`",
  ],
  [
    { "Main.java": "class Main {}" },
    "Error: Could not find or load main class hw1.Main",
    "start it with `package hw1;`",
  ],
  [
    { "a.py": "#!/usr/bin/env python\n" },
    "/usr/bin/env: 'python': No such file or directory",
    "make it `#!/usr/bin/env python3`",
  ],
])("the cause is named: %#", async (files, stderr, sentence) => {
  const failing = { ...files, "main.py": demand("false", stderr) };
  const { attention } = await checkWith(python(), failing);
  expect(attention).toEqual([expect.stringContaining(sentence)]);
  const otherBug = { ...files, "main.py": demand("false", "oops") };
  expect((await checkWith(python(), otherBug)).attention.join()).not.toContain(sentence);
});

test("what a hidden run prints reaches no note", async () => {
  const groups = [
    { name: "basic", points: 5, cases: "cases" },
    { name: "secret", points: 5, cases: "secret", hidden: true },
  ];
  const dir = python({}, { groups }, { "secret/a/stdin": "", "secret/a/expected/stdout": "x\n" });
  const code = `${demand("stdin", "No module named 'UTIL'")} ${upper}`;
  expect((await checkWith(dir, { "main.py": code, "util.py": "x" })).notes).toEqual([]);
});

describe("where only hidden checks count", () => {
  const secret = { name: "secret", points: 5, cases: "secret", hidden: true };
  const files = { "secret/a/stdin": "swordfish", "secret/a/expected/stdout": "x\n" };
  const echoing = {
    "main.py": `return { exitCode: 1, stderr: "Error: Could not find or load main class " + stdin.trim() + ".Main" }`,
    "Main.java": "class Main {}",
  };

  test("a note cannot be made to spell out the input", async () => {
    const { notes, attention } = await checkWith(python({}, { groups: [secret] }, files), echoing);
    expect(notes.join()).not.toContain("swordfish");
    expect(attention).toEqual([expect.stringContaining("`package` line")]);
  });

  test("the cause is named from a sample that is worth nothing", async () => {
    const groups = [secret, { name: "sample", points: 0, cases: "cases" }];
    const { notes } = await checkWith(python({}, { groups }, files), echoing);
    expect(notes).toEqual([expect.stringContaining("start it with `package one;`")]);
  });
});
