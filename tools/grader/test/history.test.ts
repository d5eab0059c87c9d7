// What an --out folder remembers from one run to the next.
import fs, { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { OutFolder } from "../src/results/out-folder.ts";
import { read, write } from "./helpers.ts";
import { classArgs, gradedClass, groups, marker, published } from "./marked-class.ts";
import { grade, right, shout, wrong } from "./shout-in-process.ts";

const changesIn = (cwd) => read(cwd, "out/changes.csv").trim().split(/\r?\n/).slice(1);
const under = (dir, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(/^hw/, dir), text]));
const automatic = (results) =>
  Object.fromEntries(
    Object.values(results).map((result) => [result.submission, result.automatic.score]),
  );

test("every change stays listed, with its reason and its time", async () => {
  const cwd = await gradedClass();
  write(cwd, { "in/bo/main.js": right });
  await grade(cwd, classArgs);
  await published(cwd);
  write(cwd, { "out/marks.csv": "submission,design,excused\nann,4,\ncy,,yes\n" });
  await published(cwd);
  await published(cwd);
  const time = String.raw`20\d\d-\d\d-\d\dT[\d:.]+Z$`;
  expect(changesIn(cwd)).toEqual(
    ["^bo,0,10,.*a new submission.*", "^ann,,14,design blank to 4,", "^cy,,,excused,"].map((row) =>
      expect.stringMatching(row + time),
    ),
  );
  expect(read(cwd, "out/index.html")).toMatch(
    /Changes to published scores: 3.*UTC: 2 scores.*UTC: 1 score/s,
  );
});

test("a publishing that is killed before its end lists its changes once", async () => {
  const cwd = await gradedClass();
  write(cwd, { "out/marks.csv": "submission,design\nann,4\n" });
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (to.endsWith("published.jsonl"))
      throw Object.assign(new Error("killed"), { syscall: "rename" });
    rename(from, to);
  });
  expect((await grade(cwd, ["publish", "out"])).exitCode).toBe(2);
  spy.mockRestore();
  await published(cwd);
  expect(changesIn(cwd)).toHaveLength(1);
});

test("the changes that an earlier release listed start the history", async () => {
  const cwd = await gradedClass();
  fs.rmSync(join(cwd, "out/.goldleaf/history.jsonl"));
  write(cwd, {
    "out/changes.csv": '\uFEFFsubmission,before,after,why\nbo,3,0,"a, b"\n',
    "out/marks.csv": "submission,design\nann,4\n",
  });
  await published(cwd);
  expect(changesIn(cwd)).toEqual(['bo,3,0,"a, b",', expect.stringMatching(/^ann,/)]);
});

test("another assignment is refused and changes nothing, but a renamed one is the same", async () => {
  const cwd = await gradedClass();
  const before = [read(cwd, "out/.goldleaf/class.jsonl"), readdirSync(join(cwd, "out"))];
  write(cwd, {
    ...under("next", shout({ groups })),
    "next/cases/more/expected/stdout": "\n",
    ...under("renamed", shout({ groups })),
  });
  expect(await grade(cwd, classArgs.with(1, "next"))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("holds the grades of hw"),
  });
  expect([read(cwd, "out/.goldleaf/class.jsonl"), readdirSync(join(cwd, "out"))]).toEqual(before);
  expect((await grade(cwd, classArgs.with(1, "renamed"))).exitCode).toBe(0);
});

test("a regrade keeps what came by --add, until the download has something newer", async () => {
  const cwd = await gradedClass({ "late/bo/main.js": right, "late/di/main.js": `${right} // di` });
  await grade(cwd, [...classArgs.with(2, "late"), "--add"]);
  fs.rmSync(join(cwd, "late"), { recursive: true });
  for (const _ of ["once", "twice"]) await grade(cwd, classArgs);
  expect(automatic(await published(cwd))).toEqual({ ann: 10, bo: 10, cy: 0, di: 10 });
  expect(existsSync(join(cwd, "out/earlier-1"))).toBe(false);

  write(cwd, { "in/bo/main.js": `${wrong} // a third try` });
  expect((await grade(cwd, classArgs)).stderr).toMatch(
    /other files than those that came by --add.*: bo\n.*earlier-1/,
  );
  await grade(cwd, [...classArgs, "--drop-added"]);
  expect(automatic(await published(cwd))).toEqual({ ann: 10, bo: 0, cy: 0 });
});

test("a regrade from the very first download keeps an added third version", async () => {
  const cwd = await gradedClass({
    "second/bo/main.js": `${wrong} // two`,
    "late/bo/main.js": right,
  });
  await grade(cwd, classArgs.with(2, "second"));
  await grade(cwd, [...classArgs.with(2, "late"), "--add"]);
  await grade(cwd, classArgs);
  expect(automatic(await published(cwd)).bo).toBe(10);
});

test("an assignment of the same name and another title is refused, even if one group is the same", async () => {
  const config = (title) => ({
    title,
    groups: [...groups, { name: "runs", points: 1, command: "js main.js" }],
  });
  const cwd = await gradedClass({}, config("Sum"));
  write(cwd, { ...shout(config("Product")), "hw/cases/one/expected/stdout": "1" });
  expect((await grade(cwd, classArgs)).stderr).toContain('holds the grades of "Sum"');
});

test("a run that has lost its folder to another one says so", async () => {
  const dir = join(await gradedClass(), "out");
  const [stopped, other] = [new OutFolder(dir, () => {}), new OutFolder(dir, () => {})];
  for (const run of [stopped, other]) {
    await run.claim(new AbortController().signal);
    run.requireClaim();
    await run.release();
  }
  expect(() => stopped.requireClaim()).toThrow("another run has used");
});

test("a stray folder among the stored files is left alone", async () => {
  const cwd = await gradedClass();
  mkdirSync(join(cwd, "out/.goldleaf/files/mine"));
  expect([
    (await grade(cwd, classArgs)).exitCode,
    existsSync(join(cwd, "out/.goldleaf/files/mine")),
  ]).toEqual([0, true]);
});

test("the last gradebook still says who is absent, and what each student's address is", async () => {
  const book =
    "Student,ID,SIS Login ID,Email,Lab (7)\nPoints Possible,,,,15\nA,1,ann,a@example.edu,\nZed,2,zed,,\n";
  const cwd = await gradedClass({ "book.csv": book });
  const { stdout } = await grade(cwd, [
    "publish",
    "out",
    "--gradebook",
    "book.csv",
    "--column",
    "Lab",
  ]);
  expect(stdout).toMatch(/Upload +Nothing yet/);
  await published(cwd);
  expect(read(cwd, "out/index.html")).toMatch(
    /Needs attention: 1 student with no submission.*Zed.*3 scores blank.*a@example\.edu/s,
  );
  expect(await (await marker(cwd)).rows("handles")).toContainEqual(
    expect.stringContaining("a@example.edu"),
  );
});

test("the class page is true about similar code, namesakes and those who are excused", async () => {
  const moodle = (id) => `in/Jo Li_${id}_assignsubmission_file/main.js`;
  const cwd = await gradedClass();
  fs.rmSync(join(cwd, "in"), { recursive: true });
  fs.rmSync(join(cwd, "out"), { recursive: true });
  write(cwd, {
    [moodle(1)]: wrong,
    [moodle(2)]: wrong,
    [moodle(3)]: wrong,
    "in/Al_4_assignsubmission_file/a.zip": "PK\x03\x04",
    "late/x/main.js": right,
  });
  await grade(cwd, [...classArgs, "--similarity"]);
  expect(read(cwd, "out/index.html")).toContain("0 pairs, and 1 set of identical submissions");
  expect(read(cwd, "out/similarity.html")).toMatch(/Could not be read:.{0,40}Al/);

  write(cwd, { "out/marks.csv": "submission,excused\nJo Li_3,yes\n" });
  await grade(cwd, [...classArgs.with(2, "late"), "--add", "--no-similarity"]);
  const bugs = /id="bugs".*?<\/section>/s.exec(read(cwd, "out/index.html"))[0];
  expect(bugs.match(/Jo Li \(.*?\)/g)).toEqual(["Jo Li (Jo Li_1)", "Jo Li (Jo Li_2)"]);
  expect([
    existsSync(join(cwd, "out/similarity.html")),
    read(cwd, "out/index.html").includes("Similar code"),
  ]).toEqual([false, false]);
});
