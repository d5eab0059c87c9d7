// How many days are charged, and when staff are told that this is in doubt.
import fs from "node:fs";
import { join } from "node:path";
import git from "isomorphic-git";
import { expect, test } from "vitest";
import { describeWarning } from "../src/report/index.ts";
import { latenessOf } from "../src/results/lateness.ts";
import { folder, write } from "./helpers.ts";
import { grade, graded, right, shout, wrong } from "./shout-in-process.ts";

const late = { due: "2027-02-03T23:59-08:00", percentPerDay: 10, graceMinutes: 5 };
const args = ["class", "hw", "in", "--out", "out"];

function days(submittedAt, terms, marks = {}, origin = {}) {
  const found = latenessOf({ submittedAt, ...origin }, marks, { ...late, ...terms });
  return found.isUnknown ? "unknown" : (found.late?.days ?? 0);
}

test.each([
  ["2027-02-04T08:04:59Z", {}, 0],
  ["2027-02-04T08:05:00Z", {}, 1],
  ["2027-02-04T00:04:00", {}, 0],
  ["2027-02-05T00:04:59", {}, 1],
  ["2027-02-05T00:05:00", {}, 2],
  ["2027-02-05T00:05:00", { extensionDays: 0.5 }, 1],
  ["2027-02-05T00:05:00", { daysLate: 0 }, 0],
  ["2027-02-01T00:00:00", { daysLate: 3, extensionDays: 9 }, 3],
  ["Mittwoch, 3. Februar 2027", {}, "unknown"],
  ["2027-02-30T00:00:00", {}, "unknown"],
])("a submission at %s, with %j, is so many days late: %s", (submittedAt, marks, wanted) => {
  expect(days(submittedAt, {}, marks)).toBe(wanted);
});

test("a due time with seconds ends at that second", () => {
  const terms = { due: "2027-02-03T23:59:00-08:00", graceMinutes: 0 };
  expect([days("2027-02-04T07:59:00Z", terms), days("2027-02-04T07:59:01Z", terms)]).toEqual([
    0, 1,
  ]);
});

test.each([
  ["2026-10-31T20:00", "2026-11-01T19:30:00-05:00", {}, 1],
  ["2026-10-31T20:00", "2026-11-01T20:01:00-05:00", {}, 2],
  ["2026-10-31T20:00", "2026-11-01T19:30:00", {}, 1],
  ["2026-10-31T20:00", "2026-11-02T00:30:00Z", { extensionDays: 1 }, 0],
  ["2027-03-13T20:00", "2027-03-14T20:30:00-04:00", {}, 2],
  ["2027-03-13T20:00", "2027-03-14T19:59:00-04:00", {}, 1],
])("in New York, due %s and handed in %s with %j is %d days late", (due, at, marks, wanted) => {
  expect(days(at, { due, zone: "America/New_York", graceMinutes: 0 }, marks)).toBe(wanted);
});

test.each([
  [
    "a change of the clocks",
    { due: "2026-10-31T20:00-04:00" },
    { submittedAt: "2026-11-02T00:30:00Z" },
    /set late.zone/,
  ],
  [
    "no change of the clocks",
    { due: "2027-07-01T20:00-04:00" },
    { submittedAt: "2027-07-03T00:30:00Z" },
    /^$/,
  ],
  [
    "a system that calls it late",
    {},
    { submittedAt: "2027-02-03T23:00:00", late: true },
    /calls it late/,
  ],
  ["the grace", {}, { submittedAt: "2027-02-04T00:02:00", late: true }, /^$/],
  [
    "a system that calls it on time",
    {},
    { submittedAt: "2027-02-04T09:00:00", late: false },
    /does not call/,
  ],
])("what staff are told of %s", (_, terms, origin, told) => {
  expect(
    latenessOf(origin, {}, { ...late, ...terms })
      .warnings.map(describeWarning)
      .join(),
  ).toMatch(told);
});

test.each([
  [{ due: "2027-02-03T23:59" }, "must be a time with its zone"],
  [{ due: "2027-02-03T23:59", zone: "Eastern" }, "must name a zone"],
  [{ due: "2027-07-03T23:59-05:00", zone: "America/New_York" }, "is at -04:00 on that day"],
])("%j is refused", async (terms, message) => {
  const { exitCode, stderr } = await grade(folder(shout({ late: { ...late, ...terms } })), [
    "verify",
    "hw",
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  [right, /same files were submitted at 2027-02-03 17:00.*days_late would be 0/],
  [`${right} // changed`, /^$/],
])(
  "a late upload is charged, and staff are told if it changed nothing: %#",
  async (second, told) => {
    const attempt = (day) => `in/HW_ann_attempt_2027-02-0${day}-17-00-00_main.js`;
    const cwd = folder({ ...shout({ late }), [attempt(3)]: right, [attempt(4)]: second });
    const { score, attention } = await graded(cwd, args);
    expect([score, attention.join()]).toEqual([9, expect.stringMatching(told)]);
  },
);

/** A class of one clone. Each commit is its day in February, its author and its files. */
async function cloneOf(...commits) {
  const cwd = folder(shout({ late, submission: { files: ["main.js"] } }));
  const dir = join(cwd, "in/ann");
  await git.init({ fs, dir });
  for (const [day, name, files] of commits) {
    write(dir, files);
    await git.add({ fs, dir, filepath: Object.keys(files) });
    const timestamp = Date.UTC(2027, 1, day, 18) / 1000;
    await git.commit({ fs, dir, message: "work", author: { name, email: `${name}@x`, timestamp } });
  }
  return cwd;
}

test.each([
  [
    "a bot's",
    "github-classroom[bot]",
    { "FEEDBACK.md": "good" },
    10,
    /by github-classroom\[bot\], and does not count/,
  ],
  [
    "an assistant's",
    "Tam",
    { "main.js": `${right} // seen` },
    8,
    /by Tam, who made none before that of Ann/,
  ],
  [
    "one that changes no code",
    "Ann",
    { "README.md": "hello" },
    8,
    /No commit has changed its code since/,
  ],
  ["the student's own", "Ann", { "main.js": `${right} // more` }, 8, /^$/],
])("a late commit: %s", async (_, author, files, score, told) => {
  const cwd = await cloneOf([2, "Ann", { "main.js": right }], [5, author, files]);
  const result = await graded(cwd, args);
  expect([result.score, result.attention.join()]).toEqual([score, expect.stringMatching(told)]);
});

test("--as-of grades the last commit before a time, and `due` follows an extension", async () => {
  const cwd = await cloneOf(
    [1, "Ann", { "main.js": wrong }],
    [3, "Ann", { "main.js": right }],
    [5, "Ann", { "main.js": `${wrong} ` }],
  );
  const asOf = (time) => graded(cwd, [...args, "--as-of", time]);
  expect(await asOf("2027-02-02T12:00")).toMatchObject({ score: 0 });
  expect(await asOf("2027-01-02T12:00")).toMatchObject({
    score: 0,
    attention: [expect.stringMatching(/no commit from before/)],
  });
  expect(await asOf("due")).toMatchObject({
    score: 10,
    notes: [expect.stringMatching(/2027-02-03 18:00 UTC.*1 came later/)],
  });

  write(cwd, { "out/marks.csv": "submission,extension_days\nann,2\n" });
  expect((await graded(cwd, ["publish", "out"])).attention).toEqual([
    expect.stringContaining("its extension allows"),
  ]);
  expect(await asOf("due")).toMatchObject({ score: 0, adjustments: [] });
});

test.each([
  ["due", "none of these is one"],
  ["Friday", 'must be "due", or a time'],
])("--as-of %s is refused for plain folders", async (time, message) => {
  const cwd = folder({ ...shout({ late }), "in/ann/main.js": right });
  const { exitCode, stderr } = await grade(cwd, [...args, "--as-of", time]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

/** A Moodle class of Ann alone. Each worksheet gives her status, and the day in February of her upload. */
function moodleClass(worksheets) {
  const sheet = ([status, day]) =>
    `Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)
Participant 11,Ann Lee,"Submitted for grading${status}",,10.00,Yes,"Friday, ${day} February 2027, 5:15 PM",-\n`;
  return folder({
    ...shout({ late }),
    "in/Ann Lee_11_assignsubmission_file/main.js": right,
    "late/Ann Lee_11_assignsubmission_file/main.js": `${right} // again`,
    "empty/Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "See my first upload",
    ...Object.fromEntries(worksheets.map((row, at) => [`${at}.csv`, sheet(row)])),
  });
}

test("a regrade with the first worksheet keeps the time of a submission that was added later", async () => {
  const cwd = moodleClass([
    ["", 3],
    [" - 2 days late", 5],
  ]);
  const scores = await scoresAfter(cwd, withSheet(0), adding("late", 1), withSheet(0));
  expect(scores).toEqual([10, 8, 8]);
});

test.each([5, 6])(
  "publishing takes an extension from a fresh worksheet, whose upload is of day %d",
  async (day) => {
    const granted = " - Extension granted until: Friday, 5 February 2027, 11:59 PM";
    const cwd = moodleClass([
      [" - 2 days late", 5],
      [granted, day],
    ]);
    expect((await graded(cwd, [...args, "--gradebook", "0.csv"])).score).toBe(8);
    expect((await graded(cwd, ["publish", "out", "--gradebook", "1.csv"])).score).toBe(10);
    expect((await graded(cwd, ["publish", "out"])).score).toBe(10);
  },
);

test("an empty submission that is added does not replace a real one", async () => {
  const cwd = moodleClass([]);
  await grade(cwd, args);
  const { score, stderr } = await graded(cwd, [...args.with(2, "empty"), "--add"]);
  expect([score, stderr]).toEqual([10, expect.stringContaining("has nothing to grade")]);
});

/** Runs the commands in turn, and gives Ann's score after each. */
async function scoresAfter(cwd, ...commands) {
  const scores = [];
  for (const command of commands) scores.push((await graded(cwd, command)).score);
  return scores;
}

const withSheet = (at) => [...args, "--gradebook", `${at}.csv`];
const adding = (path, at) => [...withSheet(at).with(2, path), "--add"];

test("an extension comes with somebody else's late work, and an older worksheet does not remove it", async () => {
  const granted = " - Extension granted until: Friday, 5 February 2027, 11:59 PM";
  const cwd = moodleClass([
    [" - 2 days late", 5],
    [granted, 5],
  ]);
  write(cwd, { "other/Zoe Ray_12_assignsubmission_file/main.js": right });
  expect(await scoresAfter(cwd, withSheet(0), adding("other", 1), withSheet(0))).toEqual([
    8, 10, 10,
  ]);
});

test("new files do not get the time of those that they replace, and a fresh worksheet gives theirs", async () => {
  const cwd = moodleClass([
    ["", 3],
    [" - 2 days late", 5],
  ]);
  await grade(cwd, withSheet(0));
  for (const command of [
    adding("late", 0),
    withSheet(0),
    ["publish", "out", "--gradebook", "0.csv"],
  ])
    expect((await graded(cwd, command)).submittedAt).toBeUndefined();
  expect(await scoresAfter(cwd, ["publish", "out", "--gradebook", "1.csv"], withSheet(0))).toEqual([
    8, 8,
  ]);
});

test.each([
  ["the first download again", { "again/leeann_4417_1_main.js": wrong }],
  [
    "a text entry",
    { "again/leeann_4417_text.html": "See my email", "again/rayzoe_4418_2_main.js": right },
  ],
  ["a blank file", { "again/leeann_4417_2_main.js": "\n" }],
])("work that came by email is not replaced by %s", async (_, files) => {
  const cwd = folder({
    ...shout({ submission: { files: ["main.js"] } }),
    "in/leeann_4417_1_main.js": wrong,
    "leeann_4417/fixed/main.js": right,
    ...files,
  });
  const add = (path) => [...args.with(2, path), "--add"];
  expect(await scoresAfter(cwd, args, add("leeann_4417"), add("again"))).toEqual([0, 10, 10]);
});

test("an older worksheet does not shorten an extension", async () => {
  const until = (day) => [` - Extension granted until: Friday, ${day} February 2027, 11:59 PM`, 6];
  const cwd = moodleClass([until(4), until(7)]);
  const publishing = ["publish", "out", "--gradebook", "0.csv"];
  expect(await scoresAfter(cwd, withSheet(0), withSheet(1), publishing, withSheet(0))).toEqual([
    8, 10, 10, 10,
  ]);
});
