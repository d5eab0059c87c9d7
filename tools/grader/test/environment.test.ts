// Reading what an assignment says that it needs.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { explainFailedInstall } from "../src/environment/advice.ts";
import { installFiles, installSummary } from "../src/environment/install-script.ts";
import { requirementsOf } from "../src/environment/requirements.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { folder, read, shout, under } from "./helpers.ts";
import { gradeInProcess } from "./in-process.ts";
import { assignmentIn } from "./stand-in.ts";

const assignmentWith = (files, config) =>
  openAssignment(join(folder({ ...shout(config), ...under("hw", files) }), "hw"));

describe("requirements.txt", () => {
  const hashes = ` \\\n    --hash=sha256:${"0".repeat(64)}`.repeat(5);
  const wheel = "a-1.0-py3-none-any.whl";

  test.each([
    [
      "a byte-order mark, CRLF and comments",
      { "requirements.txt": "\ufeff# Ours\r\n\r\nnumpy>=1  # for sums\r\n" },
      ["numpy>=1"],
      [],
    ],
    ["UTF-16", { "requirements.txt": Buffer.from("\ufeffnumpy\r\n", "utf16le") }, ["numpy"], []],
    ["hashes", { "requirements.txt": `numpy==1.2${hashes}\n` }, ["numpy==1.2"], []],
    [
      "the project itself",
      { "requirements.txt": "-e .\ngradescope_utils\nsubprocess32\nnumpy" },
      ["numpy"],
      [],
    ],
    [
      "a repository",
      { "requirements.txt": "git+https://example.org/a.git#egg=alpha" },
      ["alpha"],
      [],
    ],
    [
      "a wheel",
      { "requirements.txt": `../${wheel}`, [`../${wheel}`]: "", "secret.whl": "" },
      ["a==1.0"],
      [`wheels/${wheel}`],
    ],
    [
      "other lists",
      {
        "requirements.txt": "-r more/dev.txt",
        "more/dev.txt": "-r base.txt\n-c pins.txt",
        "more/base.txt": "numpy",
        "more/pins.txt": "pandas<3",
      },
      ["numpy"],
      ["constraints.txt"],
    ],
  ])("is read with %s", (_, files, packages, carried) => {
    const found = requirementsOf(assignmentWith(files));
    expect([found.packages, [...found.files.keys()]]).toEqual([
      packages,
      ["requirements.txt", ...carried],
    ]);
  });

  test.each([
    [{ "requirements.txt": "-r dev.txt" }, "names dev.txt, which does not exist"],
    [{ "requirements.txt": "./lib", "lib/setup.py": "" }, "pip wheel --no-deps ./lib"],
    [{ "package.json": "{" }, "is not valid JSON"],
    [{ "package.json": '{"dependencies": {"lib": "file:lib"}}' }, "npm pack"],
  ])("or package.json is refused with its cause: %j", (files, message) => {
    expect(() => installFiles(assignmentWith(files))).toThrow(message);
  });

  test("reaches the students' copy without a password", async () => {
    const dir = assignmentIn(
      {},
      { "requirements.txt": "--extra-index-url https://me:SECRET@example.org\nnumpy\n" },
    );
    const { stdout } = await gradeInProcess(dir, ["export", "student", ".", "--out", "../copy"]);
    expect([read(dir, "../copy/requirements.txt"), stdout]).toEqual([
      "numpy\n",
      expect.stringContaining("holds a password"),
    ]);
  });
});

test("an image gets the language's tools and a script's interpreter beside the packages that are named", () => {
  const config = { language: "c", packages: ["libgmp-dev"], explain: "{assignment}/why" };
  expect(installSummary(assignmentWith({ why: "#!/usr/bin/env ruby\n" }, config))).toEqual([
    "libgmp-dev",
    "gcc",
    "libc6-dev",
    "ruby",
  ]);
});

test("the export's points for the autograder leave out a group that is marked by hand", async () => {
  const groups = [
    { name: "basic", points: 6, cases: "cases" },
    { name: "design", points: 4, manual: true },
  ];
  const { stdout } = await gradeInProcess(assignmentIn({ groups }), [
    "export",
    "gradescope",
    ".",
    "--out",
    "../a.zip",
  ]);
  expect(stdout).toMatch(/6 points for the autograder.*design, worth 4 points/s);
});

test.each([
  [
    "npm error 404  The requested resource 'lod@^1' could not be found",
    "npm has no package lod@^1.",
  ],
  ["npm ERR! notarget No matching version found for jest@99.", "npm has no package jest@99."],
  [
    "Retrying after connection broken by 'x'\nERROR: No matching distribution found for numpy",
    "pip cannot reach its index to get numpy.",
  ],
  [
    "#9 the real cause\n------\nContainerfile:17\n  17 | >>> RUN sh\nERROR: failed to solve",
    "says:\n  #9 the real cause",
  ],
])("the log %j is explained", (log, cause) => {
  expect(explainFailedInstall(log)).toContain(cause);
});
