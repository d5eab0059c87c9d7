// The downloads and worksheets that a running Moodle 5.0 wrote.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { courseData, folder, read } from "./helpers.ts";
import { graded } from "./shout-in-process.ts";

/** Whoever handed in a main.py has all 10 points, before lateness. */
async function gradePair(context, name) {
  const data = courseData(context, "moodle");
  const cwd = folder({
    "hw/assignment.yaml": `version: 1
late: { due: 2026-12-20T23:59, zone: America/Los_Angeles, percentPerDay: 10 }
submission: { files: [main.py], provide: given, run: js given.js }
groups: [{ name: output, points: 10, cases: cases }]
`,
    "hw/given/given.js": "return 'ok\\n'",
    "hw/cases/a/expected/stdout": "ok\n",
  });
  const files = [join(data, `${name}.zip`), "--gradebook", join(data, `${name}.csv`)];
  const { report } = await graded(cwd, ["class", "hw", ...files, "--out", "out"]);
  const table = (file) =>
    existsSync(join(cwd, "out", file))
      ? parse(read(cwd, "out", file), { columns: true, bom: true })
      : [];
  const zip = await yauzl.openPromise(join(cwd, "out/upload-feedback.zip"));
  const pages = [];
  for await (const { fileName } of zip.eachEntry()) pages.push(fileName);
  const byNumber = (file, column) =>
    Object.fromEntries(table(file).map((row) => [row.Identifier.split(" ")[1], row[column]]));
  return {
    grades: byNumber("gradebook.csv", "Grade"),
    columns: Object.keys(table("gradebook.csv")[0]),
    comments: byNumber("gradebook-comments.csv", "Feedback comments"),
    flagged: report.results
      .filter(({ attention }) => attention.length > 0)
      .map(({ people }) => people[0].name),
    pages,
  };
}

const full = (...numbers) => Object.fromEntries(numbers.map((number) => [number, "10"]));

test.for([
  ["people", { ...full(1, 2, 3, 4, 5, 6, 9), 7: "8" }, ["7"], ["Dora Draft"], 8],
  // An earlier upload had told number 1, who has an extension, that she was late.
  ["flat-names", { ...full(1, 2, 3, 4, 5, 6), 7: "8" }, ["1", "7"], ["Dora Draft"], 7],
  ["blind", full(24, 27), [], [], 2],
  ["workflow", full(32, 33), [], [], 2],
  ["online-text", { 56: "0", 58: "10" }, [], ["José Núñez-Ørsted"], 2],
  ["teams", full(10, 11, 12, 13, 14, 15, 16, 17, 18), ["12", "16", "17"], [], 3],
])("%s", async ([name, grades, commented, flagged, pages], context) => {
  const found = await gradePair(context, name);
  expect(found).toMatchObject({ grades, flagged });
  expect([Object.keys(found.grades), Object.keys(found.comments), found.pages.length]).toEqual([
    Object.keys(grades),
    commented,
    pages,
  ]);
  expect(found.columns).not.toContain("Feedback comments");
  if (name === "teams")
    expect(found.pages).toContain("Ramp;D 2_2_assignsubmission_file/feedback.html");
});
