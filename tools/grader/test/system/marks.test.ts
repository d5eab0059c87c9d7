import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { folder, graded, need, right, shout } from "../helpers.ts";

const basic = { name: "basic", points: 10, cases: "cases" };
const design = { name: "design", points: 5, manual: true };
const late = { due: "2027-02-03T23:59-08:00", percentPerDay: 10, graceMinutes: 5 };
const args = ["class", "hw", "in", "--out", "out", "--no-sandbox"];

const setUp = (files, config = {}) =>
  folder({ ...shout({ groups: [basic, design], ...config }), "in/ann/main.sh": right, ...files });

test("a clone is late by its last commit, and the reason says whose clock that is", async (context) => {
  need(context, "git");
  const cwd = setUp({ "in/bob/main.sh": right }, { groups: [basic], late });
  const env = { GIT_COMMITTER_DATE: "2027-02-04T12:00:00+01:00" };
  const commit =
    "git init -q && git add . && git -c user.name=a -c user.email=a@x commit -qm a && git gc -q";
  execaSync("sh", ["-c", commit], { cwd: join(cwd, "in/ann"), env });
  const { report, stderr } = await graded(cwd, args);
  expect(report.results).toMatchObject([
    { score: 9, adjustments: [{ reason: expect.stringContaining("own clock") }] },
    { score: 10 },
  ]);
  expect(stderr).toContain("no lateness is charged, for: bob");
});
