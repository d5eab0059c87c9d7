import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { readMetadata } from "../src/lms/gradescope/metadata.ts";
import { folder, read, under, zip } from "./helpers.ts";
import { grade, graded, right, shout, wrong } from "./shout-in-process.ts";

const hw = shout({ submission: { files: ["main.js"] } }, ["one"]);

async function gradeClass(cwd, path = "in") {
  const { report, exitCode, stderr } = await graded(cwd, [
    "class",
    "hw",
    path,
    "--out",
    "out",
    "--no-sandbox",
  ]);
  expect(exitCode).toBe(0);
  const by = Object.fromEntries(report.results.map((result) => [result.submission, result]));
  const scores = Object.fromEntries(
    report.results.map(({ submission, score }) => [submission, score]),
  );
  return {
    by,
    scores,
    stderr,
    csv: parse(read(cwd, "out/grades.csv"), { bom: true, columns: true }),
  };
}

/** Grades a download both zipped and unpacked, which must come out the same. */
async function bothWays(files) {
  const zipped = await gradeClass(folder({ ...hw, "in.zip": await zip(files) }), "in.zip");
  const unpacked = await gradeClass(folder({ ...hw, ...under("in", files) }));
  expect(zipped.by).toEqual(unpacked.by);
  return zipped;
}

test("a folder of folders, clones and zips", async () => {
  const { by, scores, stderr } = await bothWays({
    "O'Neil hw/main.js": right,
    "clone/.git/config": "",
    "clone/main.js": right,
    "clone/old/main.js": wrong,
    "deep/notes.txt": "",
    "deep/hw 1/final/main.js": right,
    "mac.zip": await zip({ "__MACOSX/hw/._main.js": "", "hw/main.js": right }),
    "windows.ZIP": await zip({ "作业\\src\\main.js": right }),
    "nested/inner.zip": await zip({ "again.zip": await zip({ "main.js": right }) }),
    "spare/main.js": right,
    "spare/backup.zip": "not a zip",
    "twin/main.js": right,
    "twin.zip": await zip({ "main.js": wrong }),
    "scores.csv": "",
  });
  expect(scores).toEqual({
    "O'Neil hw": 10,
    clone: 10,
    deep: 10,
    mac: 10,
    windows: 10,
    nested: 10,
    spare: 10,
    twin: 10,
    "twin (2)": 0,
  });
  expect(by.windows.notes).toEqual(["Graded the files in 作业/src/"]);
  expect(stderr).toContain("skipped, because they do not look like submissions: scores.csv");
});

test("Gradescope's export, with partners and a stray end of document", async () => {
  const metadata = `---
submission_1:
  :submitters:
  - :name: Étudiant Un
    :sid: 004417
    :email: un@example.edu
  - :name: Student Two
    :sid: '4502'
  :created_at: 2027-02-03 17:15:00.000000000 Z
  :results:
    output: |
      ...
      :submitters: []
...
submission_2:
  :submitters:
  - :name: "=HYPERLINK(1);@x"
`;
  const { csv } = await bothWays(
    under("assignment_55_export", {
      "submission_metadata.yml": metadata,
      "submission_1/main.js": right,
      "submission_2/a/main.js": wrong,
    }),
  );
  expect(csv[0]).toEqual({
    submission: "submission_1",
    score: "10",
    max_score: "10",
    basic: "10",
    name: "Étudiant Un",
    id: "004417",
    email: "un@example.edu",
    partners: "Student Two 4502",
    submitted_at: "2027-02-03T17:15:00.000Z",
  });
  expect(csv[1].name).toBe("'=HYPERLINK(1);@x");
});

test("Canvas's download: renamed files, lateness, and two students of one name", async () => {
  const { by, scores, csv } = await bothWays({
    "leeann_11_9001_main-2.js":
      'return "part-1.js" in files ? Function("stdin", files["lib.js"])(stdin) : ""',
    "leeann_11_9002_lib-3f2b8c1e-5d4a-4e7b-9a10-6c2d8e4f7b31.js": right,
    "leeann_11_9003_part-1.js": "",
    "leeann_LATE_12_9004_main.js": wrong,
    "deuxétudiant_late_13_9005_hw-1.zip": await zip({ "hw/main.js": right }),
    "team_3_14_9006_main.js": right,
    "LATE_anon_Xk3Qa_9007_main.js": right,
    "three_15_text.html": "<p>sorry</p>",
  });
  expect(scores).toEqual({
    leeann_11: 10,
    leeann_12: 0,
    deuxétudiant_13: 10,
    team_3_14: 10,
    anon_Xk3Qa: 10,
    three_15: 0,
  });
  expect(by.leeann_11.notes).toContain("Renamed main-2.js to main.js");
  expect(csv.filter(({ late }) => late === "yes").map(({ id }) => id)).toEqual([
    "anon_Xk3Qa",
    "13",
    "12",
  ]);
});

test.each([
  [["hw_1_2_a", "hw_1_2_b"]],
  [["hw_1_1001_a", "hw_1_1002_b", "hw_2_1003_c"]],
  [["hw_01_1001_a", "lab_01_1002_b", "lab_01_1003_c"]],
])("zips that only look like Canvas's stay apart: %j", async (names) => {
  const work = await zip({ "main.js": right });
  const { scores } = await bothWays(Object.fromEntries(names.map((name) => [`${name}.zip`, work])));
  expect(Object.keys(scores)).toEqual(names);
});

test("Gradescope's metadata may point into its own history", () => {
  const yaml = "s:\n  :history:\n  - :submitters: &1\n    - :name: Ann\n  :submitters: *1\n";
  expect(readMetadata(Buffer.from(yaml)).get("s").people).toEqual([{ name: "Ann" }]);
});

test("Moodle's download, in all its forms", async () => {
  const { scores, csv } = await bothWays({
    "Ann Lee_1_assignsubmission_file/main.js": right,
    "Ann Lee_1_assignsubmission_onlinetext/onlinetext.html": "",
    "Ann Lee_2_assignsubmission_file_/main.js": wrong,
    "李 明_3_assignsubmission_file_main.js": right,
    "Default group_assignsubmission_file/hw.zip": await zip({ "main.js": right }),
  });
  expect(scores).toEqual({ "Ann Lee_1": 10, "Ann Lee_2": 0, "李 明_3": 10, "Default group": 10 });
  expect(csv[0]).toMatchObject({ name: "Ann Lee", id: "1" });
});

test("a bad archive is a bad submission, and the class goes on", async () => {
  const work = { "main.js": right };
  let deep = await zip(work);
  for (let i = 0; i < 3; i++) deep = await zip({ "z.zip": deep });
  const stored = await zip(work, { compress: false });
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [`f${i}`, ""]));
  const cwd = folder({
    ...hw,
    "in/good/main.js": right,
    "in/broken.zip": stored.subarray(0, 60),
    "in/flipped.zip": Buffer.from(stored.toString("latin1").replace("Upper", "Lower"), "latin1"),
    "in/climbs.zip": await zip({ ...work, "../escaped": "" }),
    "in/absolute.zip": await zip({ ...work, "/escaped": "" }),
    "in/deep.zip": deep,
    "in/many.zip": await zip({ ...work, ...many }, { compress: false }),
    "in/bomb.zip": await zip(
      { ...work, zeros: Buffer.alloc(201 * 2 ** 20) },
      { compressionLevel: 1 },
    ),
    "in/large/main.js": right,
    "in/other.7z": "",
  });
  truncateSync(join(cwd, "in/large/main.js"), 201 * 2 ** 20);
  const { good, ...bad } = (await gradeClass(cwd)).by;
  expect(good.score).toBe(10);
  const reasons = {
    absolute: "leads out",
    bomb: "200 MiB",
    broken: "not a zip",
    climbs: "leads out",
    deep: "3 deep",
    flipped: "damaged",
    large: "200 MiB",
    many: "20,000 files",
    other: "submit a zip",
  };
  expect(Object.keys(bad)).toEqual(Object.keys(reasons));
  for (const [name, reason] of Object.entries(reasons)) {
    expect(bad[name].checks).toMatchObject([
      { status: "bad-submission", message: expect.stringContaining(reason) },
    ]);
  }
});

test("a climbing path in the class's own zip spoils one submission", async () => {
  const files = { "a/main.js": right, "b/main.js": right, "b/../a/main.js": wrong };
  const { scores } = await gradeClass(folder({ ...hw, "in.zip": await zip(files) }), "in.zip");
  expect(scores).toEqual({ a: 10, b: 0 });
});

test("no link that a submission brought is followed", async () => {
  const cwd = folder({ ...hw, "in/s/main.js": "return files.golden" });
  symlinkSync(join(cwd, "hw/cases/one/expected/stdout"), join(cwd, "in/s/golden"));
  const { score, notes } = (await gradeClass(cwd)).by.s;
  expect([score, notes]).toEqual([0, ["Left out, since no link is followed: golden"]]);
});

test("check takes a zip, and class refuses a single submission", async () => {
  const cwd = folder({ ...hw, "s.zip": await zip({ "main.js": right, "lib/x": "" }) });
  expect(await graded(cwd, ["check", "hw", "s.zip"])).toMatchObject({ submission: "s", score: 10 });
  expect((await grade(cwd, ["class", "hw", "s.zip", "--out", "o"])).stderr).toContain(
    "grade check",
  );
});

test("a folder that holds the class's zip is not graded as one student", async () => {
  const cwd = folder({
    ...hw,
    "in/all.zip": await zip({ "a_1_901_main.js": right, "b_2_902_main.js": right }),
  });
  expect((await grade(cwd, ["class", "hw", "in", "--out", "o"])).stderr).toContain(
    "all.zip holds a whole class",
  );
});

test("Canvas: a group graded one by one, a name with no letters, and a double ending", async () => {
  const assignment = shout({ submission: { run: "js main.test.js" } }, ["one"]);
  const names = ["ann_11_900_main.test.js", "bob_12_900_main.test.js", "_13_900_main-1.test.js"];
  const files = Object.fromEntries(names.map((name) => [`in/${name}`, right]));
  const { scores, by } = await gradeClass(folder({ ...assignment, ...files }));
  expect(scores).toEqual({ 13: 10, ann_11: 10, bob_12: 10 });
  expect(by[13].notes).toEqual(["Renamed main-1.test.js to main.test.js"]);
});

const submitted = (number, day, ...emails) =>
  `submission_${number}:\n  :created_at: 2027-02-0${day} 10:00:00 Z\n  :submitters:\n${emails.map((email) => `  - :email: ${email}\n`).join("")}`;

test.each([
  [
    "Blackboard",
    {
      "HW_ann_attempt_2027-02-03-09-00-00_main.js": wrong,
      "HW_ann_attempt_2027-02-03-17-00-00_main.js": right,
      "HW_ann_attempt_2027-02-04-08-00-00.txt": "",
    },
  ],
  [
    "Brightspace",
    {
      "8-5 - Ann - Lee - Feb 3, 2027 1115 AM - main.js": wrong,
      "8-5 - Ann - Lee - Feb 3, 2027 115 PM - main.js": right,
    },
  ],
  [
    "Gradescope",
    {
      "submission_9/main.js": wrong,
      "submission_2/main.js": right,
      "submission_metadata.yml": submitted(9, 1, "a@x") + submitted(2, 2, "a@x", "b@x"),
    },
  ],
])("%s: of two submissions the later counts, with a note", async (_, files) => {
  const { by } = await gradeClass(folder({ ...hw, ...under("in", files) }));
  expect(Object.values(by)).toMatchObject([
    { score: 10, notes: [expect.stringContaining("submission")] },
  ]);
});
