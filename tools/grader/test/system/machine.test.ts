// The grader on a machine that lacks something. bubblewrap fakes the lack.
import { execa } from "execa";
import { expect, test } from "vitest";
import { bin, folder, grade, locate, need, needSandbox, right, root, shout } from "../helpers.ts";

function gradeWith(context, mounts, cwd, args) {
  needSandbox(context);
  const view = ["--dev-bind", "/", "/", "--cap-add", "ALL", ...mounts, "--bind", cwd, cwd];
  const command = [process.execPath, bin("grade"), ...args, "--no-sandbox", "--no-cache", "--json"];
  const env = { XDG_CACHE_HOME: cwd, TMPDIR: "/tmp", GITHUB_ACTIONS: undefined };
  return execa("bwrap", [...view, ...command], { cwd, env, reject: false });
}

test("without valgrind, check skips memory and class does not start", async (context) => {
  need(context, "valgrind");
  const groups = [
    { name: "basic", points: 10, cases: "cases" },
    { name: "memory", points: 5, cases: "cases", memcheck: true },
  ];
  const config = { groups, submission: { run: "./main.sh" } };
  const cwd = folder({ ...shout(config, ["one"]), "in/s/main.sh": `#!/bin/sh\n${right}` });
  const mounts = ["--ro-bind", "/dev/null", locate("valgrind")];

  const checked = await gradeWith(context, mounts, cwd, ["check", "hw", "in/s"]);
  const [{ score, maxScore, checks }] = JSON.parse(checked.stdout).results;
  expect([checked.exitCode, score, maxScore, checks[1].status]).toEqual([0, 10, 10, "skipped"]);
  const { exitCode, stderr } = await gradeWith(context, mounts, cwd, [
    "class",
    "hw",
    "in",
    "--out",
    "o",
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("valgrind is not installed")]);
});

test.for([
  [["--tmpfs", "/mnt", "--remount-ro", "/mnt"], /^\/mnt\/out: read-only file system$/m],
  [["--size", "16384", "--tmpfs", "/mnt"], /^\/mnt\/out\/\S+: no space left on device$/m],
])("an --out on the disk %j is named, with the true cause", async ([mounts, message], context) => {
  const cwd = folder({ ...shout(), "in/s/main.sh": right });
  const { exitCode, stderr } = await gradeWith(context, mounts, cwd, [
    "class",
    "hw",
    "in",
    "--out",
    "/mnt/out",
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a full disk is exit 2, and no grade", async (context) => {
  const cwd = folder({ ...shout(), "s/main.sh": right });
  const mounts = [
    "--perms",
    "1777",
    "--size",
    "1000000",
    "--tmpfs",
    "/tmp",
    "--ro-bind",
    root,
    root,
  ];
  const { exitCode, stdout, stderr } = await gradeWith(context, mounts, cwd, ["check", "hw", "s"]);
  expect([exitCode, stdout, stderr]).toEqual([2, "", expect.stringContaining("is full")]);
});

test("doctor names the tool that a group lacks", async (context) => {
  needSandbox(context);
  const groups = [{ name: "style", points: 1, command: 'test -z "$(absentlinter main.sh)"' }];
  const cwd = folder({ ...shout({ solution: "solution", groups }), "hw/solution/main.sh": "cat" });
  const { stdout, exitCode } = await grade(cwd, ["doctor", "hw"]);
  expect([exitCode, stdout]).toEqual([2, expect.stringContaining("absentlinter is needed")]);
  expect(stdout).not.toContain("grade doctor");
});
