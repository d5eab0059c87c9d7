// One assignment's week, with each learning system: the download, an extension and hand marks, a
// fixed case, a straggler, and what goes back.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { openArchive } from "../src/intake/archive.ts";
import { BombGuard } from "../src/intake/limits.ts";
import { onDisk } from "../src/intake/listing.ts";
import { folder, read, write, zip } from "./helpers.ts";
import { grade, right, shout } from "./shout-in-process.ts";

// The work is due at 23:59 on the 3rd. Cy's program gets one of the two cases wrong.
const ann = { first: "Ann", last: "Lee", user: "alee", id: 4417, day: 3, code: right };
const bo = { first: "Bo", last: "Li", user: "b_li.2", id: 4502, day: 5, code: right };
const cy = { first: "Cy", last: "Wu", user: "cwu", id: 4610, day: 4, code: 'return "ONE"' };
const di = { first: "Di", last: "Öz", user: "doz", id: 4700, day: 6, code: right };
const everyone = [ann, bo, cy, di];

const each = (entriesOf) => (students) => Object.assign({}, ...students.map(entriesOf));
const sheet = (header, rowOf) => stringify([header, ...everyone.map(rowOf)]);

const canvasBook = sheet(
  ["Student", "ID", "SIS Login ID", "Section", "Quiz (1)", "hw (7)"],
  (s) => [`${s.last}, ${s.first}`, s.id, `${s.user}@example.edu`, "A", 3, ""],
).replace("\n", "\nPoints Possible,,,,5,15\n");

const systems = {
  gradescope: {
    download: (students) => ({
      ...each((s) => ({ [`submission_${s.id}/main.js`]: s.code }))(students),
      "submission_metadata.yml": students
        .map(
          (s) =>
            `submission_${s.id}:\n  :submitters:\n  - :name: ${s.first} ${s.last}\n    :email: ${s.user}@example.edu\n  :created_at: 2027-02-0${s.day + 1} 01:15:00.000000000 Z\n`,
        )
        .join(""),
    }),
    book: canvasBook,
    column: "hw (7)",
  },
  canvas: {
    download: each((s) => ({
      [`${s.user.replace(/[_.\d]/g, "")}_${s.day > 3 ? "LATE_" : ""}${s.id}_9${s.id}_main.js`]:
        s.code,
    })),
    book: canvasBook,
    column: "hw (7)",
    deductsByItself: true,
    feedback: "alee_4417_94417_feedback.txt",
  },
  moodle: {
    download: each((s) => ({
      [`${s.first} ${s.last}_${s.id}_assignsubmission_file/main.js`]: s.code,
    })),
    book: sheet(
      [
        "Identifier",
        "Full name",
        "Grade",
        "Maximum Grade",
        "Last modified (submission)",
        "Last modified (grade)",
        "Feedback comments",
      ],
      (s) => [
        `Participant ${s.id}`,
        `${s.first} ${s.last}`,
        "",
        "15.00",
        `Friday, ${s.day} February 2027, 5:15 PM`,
        "-",
        "",
      ],
    ),
    column: "Grade",
    comments: "Feedback comments",
    feedback: "Ann Lee_4417_assignsubmission_file_feedback.html",
  },
  blackboard: {
    download: each((s) => {
      const start = `HW_1_${s.user}_attempt_2027-02-0${s.day}-17-15-00`;
      const receipt = `Name: ${s.first} ${s.last} (${s.user})\nAssignment: HW_1\n\nFiles:\n\tOriginal filename: main.js\n\tFilename: ${start}_main(1).js\n`;
      return { [`${start}.txt`]: receipt, [`${start}_main(1).js`]: s.code };
    }),
    book: sheet(
      [
        "Last Name",
        "First Name",
        "Username",
        "Student ID",
        "hw [Total Pts: 15 Score] |409",
        "Grading Notes",
        "Notes Format",
        "Feedback to Learner",
        "Feedback Format",
      ],
      (s) => [s.last, s.first, s.user, s.id, "Needs Grading", "", "", "", ""],
    ),
    column: "hw [Total Pts: 15 Score] |409",
    comments: "Feedback to Learner",
  },
  brightspace: {
    download: (students) => ({
      ...each((s) => ({
        [`8${s.id}-55 - ${s.first} ${s.last} - Feb ${s.day}, 2027 515 PM/main.js`]: s.code,
      }))(students),
      "index.html": "<html>",
    }),
    book: sheet(
      [
        "OrgDefinedId",
        "Username",
        "Last Name",
        "First Name",
        "hw Points Grade <Numeric MaxPoints:15>",
        "End-of-Line Indicator",
      ],
      (s) => [`#${s.id}`, `#${s.user}`, s.last, s.first, "", "#"],
    ),
    column: "hw Points Grade <Numeric MaxPoints:15>",
    feedback: "84417-55 - Ann Lee - Feb 3, 2027 515 PM/feedback.html",
  },
};

const table = (cwd, name) => parse(read(cwd, "out", name), { columns: true, bom: true });

async function textsIn(file) {
  const archive = await openArchive(onDisk("a.zip", Buffer.from(file), []), new BombGuard());
  const walk = (item, path) =>
    item.kind === "file"
      ? [[path, item]]
      : item.list().flatMap((one) => walk(one, join(path, one.name)));
  const texts = await Promise.all(
    walk(archive, "").map(async ([path, item]) => [path, `${await item.read()}`]),
  );
  archive.close();
  return Object.fromEntries(texts);
}

test.for(Object.entries(systems))("a week with %s", async ([, system]) => {
  const late = { due: "2027-02-03T23:59-08:00", percentPerDay: 10 };
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "design", points: 5, manual: true },
  ];
  const cwd = folder({
    ...shout({ late, groups, submission: { files: ["main.js"] } }),
    "hw/cases/two/expected/stdout": "TOW\n",
    "class.zip": await zip(system.download([ann, bo, cy])),
    "straggler.zip": await zip(system.download([di])),
    "book.csv": system.book,
  });
  async function run(download, ...flags) {
    const common = ["--out", "out", "--gradebook", "book.csv", "--no-sandbox"];
    const result = await grade(cwd, ["class", "hw", download, ...common, ...flags]);
    expect(result.exitCode, result.stderr).toBe(0);
    return result;
  }
  const uploaded = () => table(cwd, "gradebook.csv").slice(-4);
  // Moodle's upload has no row for a student without a score.
  const grades = () =>
    everyone.map((_, at) => uploaded()[at]?.[system.column].replace("Needs Grading", "") ?? "");
  function mark(student, cells) {
    const rows = table(cwd, "marks.csv");
    const isTheirs = ({ submission }) =>
      submission.includes(student.id) || submission === student.user;
    const edited = rows.map((row) => (isTheirs(row) ? { ...row, ...cells } : row));
    write(cwd, { "out/marks.csv": stringify(edited, { header: true, delimiter: ";" }) });
    return edited;
  }
  const charge = (days) => (system.deductsByItself ? 0 : 1.5 * days);

  // Until the design is marked, nobody has a score.
  expect((await run("class.zip")).stdout).toContain("3 still to be marked by hand");
  expect(grades()).toEqual(["", "", "", ""]);

  const marksAsCommas = () =>
    write(cwd, {
      "out/marks.csv": stringify(parse(read(cwd, "out/marks.csv"), { delimiter: ";" })),
    });
  for (const [student, cells] of [
    [ann, { design: "4,5", comment: "Clear <names>, café" }],
    [bo, { design: "5", extension_days: "1" }],
    [cy, { design: "2", adjust: "-1" }],
  ]) {
    mark(student, cells);
    if (student !== cy) marksAsCommas();
  }
  await run("class.zip");
  expect(grades().map(Number)).toEqual([9.5, 10 - charge(1), 6 - charge(1), 0]);

  write(cwd, { "hw/cases/two/expected/stdout": "TWO\n" });
  expect((await run("class.zip")).stdout).toContain("2 scores changed");
  expect(table(cwd, "changes.csv").at(-2)).toMatchObject({
    before: "9.5",
    after: "14.5",
    why: "basic 5 to 10, now passing: two",
  });

  await run("straggler.zip", "--add");
  marksAsCommas();
  mark(di, { design: "3" });
  const { stdout } = await run("straggler.zip", "--add");
  expect(grades().map(Number)).toEqual([14.5, 15 - charge(1), 6 - charge(1), 13 - charge(3)]);
  expect([table(cwd, "grades.csv").length, stdout]).toEqual([
    4,
    expect.stringContaining("1 score changed"),
  ]);
  expect(Object.keys(uploaded()[0])).not.toContain("Quiz (1)");

  if (system.comments)
    expect(uploaded()[0][system.comments]).toContain("Clear &#60;names&#62;, caf&#233;");
  if (system.feedback) {
    const texts = await textsIn(join(cwd, "out/upload-feedback.zip"));
    expect(Object.keys(texts)).toHaveLength(4);
    expect(texts[system.feedback]).toMatch(/Clear (<|&lt;)names>, café/);
  }
  const { results } = JSON.parse(readFileSync(join(cwd, "out/report.json"), "utf8"));
  const kinds = results.flatMap(({ adjustments }) => adjustments.map(({ kind }) => kind));
  expect(kinds).toEqual(system.deductsByItself ? ["adjust"] : ["late", "late", "adjust", "late"]);
});
