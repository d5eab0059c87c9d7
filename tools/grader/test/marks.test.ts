import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read, write } from "./helpers.ts";
import { grade, graded, right, shout } from "./shout-in-process.ts";

const basic = { name: "basic", points: 10, cases: "cases" };
const design = { name: "design", points: 5, manual: true };
const late = { due: "2027-02-03T23:59-08:00", percentPerDay: 10, graceMinutes: 5 };
const args = ["class", "hw", "in", "--out", "out", "--no-sandbox"];

const setUp = (files, config = {}) =>
  folder({ ...shout({ groups: [basic, design], ...config }), "in/ann/main.js": right, ...files });

test("outside a class, a manual group leaves the score and the maximum", async () => {
  const { score, maxScore, exitCode } = await graded(setUp({}), ["check", "hw", "in/ann"]);
  expect([score, maxScore, exitCode]).toEqual([10, 10, 0]);
});

test("every bad cell is named before anything is written", async () => {
  const marks = "submission,design,adjust\nann,6,1.000\n\nbob,x,\n";
  const cwd = setUp({ "out/marks.csv": marks });
  const { exitCode, stderr } = await grade(cwd, args);
  expect(stderr.match(/row \d \(\w+\), column \w+/g)).toEqual([
    "row 2 (ann), column design",
    "row 2 (ann), column adjust",
    "row 4 (bob), column design",
  ]);
  expect([exitCode, read(cwd, "out/marks.csv"), existsSync(join(cwd, "out/seed.txt"))]).toEqual([
    2,
    marks,
    false,
  ]);
});

test.each([
  ["typed by hand", (text) => text],
  [
    "from a German Excel",
    (text) =>
      Buffer.from(
        text.replaceAll(",", ";").replace("4.5", "4,5").replaceAll("\n", "\r\n"),
        "latin1",
      ),
  ],
  ["as Unicode text", (text) => Buffer.from(`\uFEFF${text.replaceAll(",", "\t")}`, "utf16le")],
  ["under a title", (text) => `Table 1\n${text},,,\n`],
])("marks.csv %s is applied, and what people wrote stays", async (_, saved) => {
  const text = "Submission,Design,adjust,mine\nann,4.5,-1,Zoë\ngone,2,,\n";
  const cwd = setUp({ "out/marks.csv": saved(text), "in/bob/main.js": "" });
  for (const _ of [1, 2]) {
    const { report, exitCode, stderr } = await graded(cwd, args);
    expect([exitCode, ...report.results.map(({ score }) => score)]).toEqual([0, 13.5, null]);
    expect(stderr).toContain("fit no submission of this run: gone");
  }
  expect(
    read(cwd, "out/marks.csv")
      .replaceAll("\0", "")
      .match(/bob|gone.2|4.5.-1.Zo/g),
  ).toEqual([expect.stringMatching(/^4/), expect.stringMatching(/^gone/), "bob", "bob"]);
});

test("marks count although the build fails, stop at 0, and give way to an override", async () => {
  const marks = "submission,design,adjust,override\nann,3,,\nbob,1,-9,\ncy,,,7\n";
  const files = { "out/marks.csv": marks, "in/bob/main.js": "", "in/cy/main.js": "" };
  const submission = { build: "js fail", provide: "given" };
  const cwd = setUp({ ...files, "hw/given/fail": "return { exitCode: 1 }" }, { submission });
  const { report } = await graded(cwd, args);
  expect(report.results[0].build.message).toBe("the program could not be built: `js fail` failed");
  expect(report.results.map(({ score }) => score)).toEqual([3, 0, 7]);
  expect(report.results[1].adjustments).toMatchObject([{ kind: "adjust", points: -1 }]);
});

test("an adjustment does not give the hidden points away", async () => {
  const hidden = { ...basic, name: "secret", hidden: true };
  const files = { "out/marks.csv": "submission,adjust\nann,-30\n" };
  const cwd = setUp(files, { groups: [basic, hidden] });
  await grade(cwd, args);
  expect(read(cwd, "out/feedback/ann.html")).toMatch(
    /10\/10.*before adjustments.*took off 30 points\.</,
  );
});

const exported = (number, code, day) => ({
  [`in/submission_${number}/main.js`]: code,
  "in/submission_metadata.yml": `submission_${number}:\n  :submitters:\n  - :email: a@x\n  :created_at: 2027-02-0${day} 01:00:00 Z\n`,
});

test("a row follows its student to a new submission, also after a download without them", async () => {
  const cwd = folder({ ...shout({ groups: [basic, design] }), ...exported(1, "", 1) });
  await grade(cwd, args);
  write(cwd, {
    "out/marks.csv": read(cwd, "out/marks.csv").replace("submission_1,,", "submission_1,,4"),
  });

  rmSync(join(cwd, "in"), { recursive: true });
  const { stderr } = await grade(write(cwd, { "in/other/main.js": right }), args);
  expect(stderr).toContain("left this report: submission_1");
  expect(JSON.parse(read(cwd, "out/earlier-1/report.json")).results[0].submission).toBe(
    "submission_1",
  );

  write(cwd, exported(2, right, 2));
  for (const _ of [1, 2]) {
    expect((await graded(cwd, args)).report.results[1]).toMatchObject({
      score: 14,
      attention: [expect.stringContaining("made for an earlier submission")],
    });
  }
  expect(read(cwd, "out/marks.csv")).not.toContain("submission_1");
});

test("partners who regroup get none of each other's marks, and keep their extensions", async () => {
  const teams = (first, pairs) => ({
    ...Object.fromEntries(
      pairs.map((_, at) => [`${first}/submission_${first + at}/main.js`, right]),
    ),
    [`${first}/submission_metadata.yml`]: pairs
      .map(
        (pair, at) =>
          `submission_${first + at}:\n  :created_at: 2027-02-05 01:00:00 Z\n  :submitters:\n${[...pair].map((one) => `  - :email: ${one}@x\n`).join("")}`,
      )
      .join(""),
  });
  const cwd = setUp({ ...teams(1, ["ab", "cd"]), ...teams(3, ["ac", "b"]) }, { late });
  const run = (path) => graded(cwd, ["class", "hw", path, ...args.slice(3)]);
  await run("1");
  const marks = read(cwd, "out/marks.csv").replace("submission_1,,,", "submission_1,,4,3");
  write(cwd, { "out/marks.csv": marks });
  expect((await run("3")).stderr).toContain("left this report: d@x");
  for (const result of (await run("3")).report.results)
    expect(result).toMatchObject({
      score: null,
      adjustments: [],
      attention: [expect.stringContaining("Row 2")],
    });
});

test("--add refuses an assignment whose groups have changed", async () => {
  const cwd = setUp({});
  await grade(cwd, args);
  write(cwd, shout({ groups: [{ ...basic, hidden: true }, design] }));
  expect((await grade(cwd, [...args, "--add"])).stderr).toContain("other groups or points");
});

test("--add keeps the others' pages as they were, and never lets an older submission win", async () => {
  const cwd = setUp(
    { ...exported(5, 'return "ONE"', 5), "late/ben/main.js": right },
    { groups: [basic] },
  );
  await grade(cwd, args);
  const page = read(cwd, "out/feedback/submission_5.html");
  const add = (path) => graded(cwd, ["class", "hw", path, ...args.slice(3), "--add"]);
  const { report } = await add("late/ben");
  expect(report.results.map(({ submission }) => submission)).toEqual([
    "ann",
    "ben",
    "submission_5",
  ]);
  expect(read(cwd, "out/feedback/submission_5.html")).toBe(page);

  rmSync(join(cwd, "in"), { recursive: true });
  write(cwd, exported(4, right, 4));
  expect((await add("in")).report.results.at(-1)).toMatchObject({
    submission: "submission_5",
    score: 5,
  });
});

test("--similarity lists a copy for staff alone, and not the starter that two others handed in", async () => {
  const program = (name, step) =>
    [1, 2, 3, 4]
      .map(
        (n) =>
          `def ${name}${n}(xs):\n  t = 0\n  for x in xs:\n${`    if x ${step} ${n}: t += x ${step} t\n`.repeat(n)}    while t > x: t = [t] + [x] * ${n}\n  return t\n`,
      )
      .join("");
  const starter = program("given", "%")
    .replaceAll("while", "if")
    .replaceAll("t = 0", "t = len(xs)");
  const programs = { ann: program("f", "*"), bob: program("g", "*"), cy: starter, di: starter };
  const files = Object.entries(programs).map(([name, code]) => [`in/${name}/a.py`, code]);
  const cwd = setUp(
    { ...Object.fromEntries(files), "hw/start/a.py": starter },
    { starter: "start" },
  );
  const { report } = await graded(cwd, [...args, "--similarity"]);
  expect(report.similar.map(({ submissions }) => submissions)).toEqual([["ann", "bob"]]);
  expect(read(cwd, "out/similarity.html")).toContain("def g1(xs)");
  expect(read(cwd, "out/feedback/ann.html")).not.toContain("bob");
});

test("a copied row goes to the name that was typed over it, now or when that student hands in", async () => {
  const cwd = setUp({ "in/bo/main.js": right });
  await grade(cwd, args);
  const marks = read(cwd, "out/marks.csv");
  const copy = (name, points) =>
    marks.match(/^ann,.*\n/m)[0].replace("ann,,", `${name},,${points}`);
  write(cwd, { "out/marks.csv": marks + copy("bo", 2) + copy("cat", 3) });
  const scores = async () => (await graded(cwd, args)).report.results.map(({ score }) => score);
  expect(await scores()).toEqual([null, 12]);
  write(cwd, { "in/cat/main.js": right });
  expect(await scores()).toEqual([null, 12, 13]);
});

test("a row with one student's name and another's key stops the run", async () => {
  const cwd = setUp({ "in/bo/main.js": right });
  await grade(cwd, args);
  write(cwd, { "out/marks.csv": read(cwd, "out/marks.csv").replace("ann,,", "bo,,4") });
  expect(await grade(cwd, ["publish", "out"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("row 2 names bo, but its student_key is that of ann"),
  });
});

test.each([
  ["override", "85", 1],
  ["adjust", "-50", 1],
  ["override", "15", 0],
  ["excused", "maybe", 1],
  ["excused", "No", 0],
])("%s of %s gets %d warnings", async (column, value, warnings) => {
  const cwd = setUp({ "out/marks.csv": `submission,design,${column}\nann,5,${value}\n` });
  const { attention, score } = await graded(cwd, args);
  expect([attention.length, score === null]).toEqual([warnings, false]);
});

test("an excused student has no score, is in no statistic, and is left alone in the gradebook", async () => {
  const cwd = setUp({
    "in/bo/main.js": "return 'no'",
    "out/marks.csv": "submission,design,excused\nann,5,\nbo,,Yes\n",
    "book.csv": "Student,ID,SIS Login ID,hw (7)\nPoints Possible,,,15\nA,1,ann,\nB,2,bo,3\n",
  });
  const { stdout, exitCode } = await grade(cwd, [...args, "--gradebook", "book.csv"]);
  expect([exitCode, /still to be marked/.test(stdout)]).toEqual([0, false]);
  expect(stdout).toContain("Mean 15 and median 15 of 15");
  expect(read(cwd, "out/gradebook.csv")).toContain("A,1,ann,15\nB,2,bo,3\n");
  expect(read(cwd, "out/grades.csv")).toMatch(/^bo,,15,0,,yes$/m);
  expect(read(cwd, "out/feedback/bo.html")).toContain(">Excused<");
  expect(read(cwd, "out/index.html")).toMatch(/basic\/one.*?>1\/1</);
});

test("a manual group that is called excused keeps its column", async () => {
  const groups = [basic, { ...design, name: "excused" }];
  const cwd = setUp({ "out/marks.csv": "submission,excused\nann,4\n" }, { groups });
  expect(await graded(cwd, args)).toMatchObject({ score: 14, attention: [] });
});
