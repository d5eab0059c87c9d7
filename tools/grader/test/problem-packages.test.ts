import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder, read, tar, tgz, under, zip } from "./helpers.ts";
import { half, importingWith, modern, scoring, secretCases, without } from "./problem-package.ts";
import { grade } from "./shout-in-process.ts";

// The stand-in machine has no `node`, so each import is written but cannot grade its solution.
const { importIn, imported, refusalIn } = importingWith(grade, 1);

test.each([
  ["p.zip", zip, "half"],
  ["p.kpp", zip, "half"],
  ["p.tar.gz", tgz, "half"],
  ["p.tar", tar, "."],
])("a package is read from %s", async (name, pack, dir) => {
  const cwd = folder({ [name]: await pack(under(dir, half)) });
  expect((await importIn(cwd, name)).yaml.title).toBe("Half");
  expect(read(cwd, "hw/cases/secret/b/stdin")).toBe("5\n");
});

test.each([
  [
    { "problem.yaml": `${modern}limits: { time_limit: 1.5, memory: 64, output: 2 }` },
    1.5,
    64,
    2048,
  ],
  [{ ".timelimit": "7\r\n" }, 7, 2048, 8192],
  [{ "domjudge-problem.ini": "; limits\ntimelimit = '3'\r\n" }, 3, 2048, 8192],
])("limits come from %j", async (files, seconds, memoryMiB, outputKiB) => {
  const { yaml } = await imported({ ...half, ...files });
  expect(yaml.limits).toEqual({ seconds, memoryMiB, outputKiB });
});

describe("the default validator's flags", () => {
  test("are handed down from problem.yaml and from the folders around a group", async () => {
    const { yaml } = await imported({
      ...secretCases("near/1", "spaced/1"),
      "problem.yaml": "validator_flags: case_sensitive",
      "data/secret/testdata.yaml": "output_validator_flags: float_relative_tolerance 1e-3",
      "data/secret/spaced/testdata.yaml": "output_validator_flags: space_change_sensitive",
    });
    expect(yaml.groups.map((group) => [group.compare, group.ignoreCase, group.tolerance])).toEqual([
      ["tokens", undefined, undefined],
      ["tokens", undefined, { relative: 0.001 }],
      ["exact", undefined, undefined],
    ]);
  });
});

describe("subtasks", () => {
  test("keep their scores in the older format", async () => {
    const { yaml } = await imported({
      ...secretCases("easy/1", "easy/2", "hard/deep/1", "rest/1", "rest/2"),
      "problem.yaml": "type: scoring",
      "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
      "data/secret/testdata.yaml": "accept_score: 5\ngrader_flags: accept_if_any_accepted",
      "data/secret/easy/testdata.yaml": "accept_score: 30\ngrader_flags: min",
      "data/secret/hard/testdata.yaml": "accept_score: 60\ngrader_flags: min",
    });
    expect(scoring(yaml)).toEqual(["sample 0", "easy 30 all", "hard 60 all", "rest 10"]);
  });

  test("are said to be added up where the package combines sample and secret otherwise", async () => {
    const { stdout } = await imported({
      ...half,
      "problem.yaml": "type: scoring",
      "data/testdata.yaml": "grader_flags: min",
    });
    expect(stdout).toContain("the min of the sample and secret scores; they are added up");
  });
});

describe("links", () => {
  test("are followed within the package, and never out of it or in a circle", async () => {
    const cwd = folder({ ...under("p", { ...half, "statement/a.md": "" }), "private.txt": "mine" });
    for (const ending of ["in", "ans"]) {
      symlinkSync(`../sample/1.${ending}`, join(cwd, `p/data/secret/c.${ending}`));
    }
    symlinkSync("../../private.txt", join(cwd, "p/statement/b.md"));
    symlinkSync("..", join(cwd, "p/statement/up"));
    const { stdout } = await importIn(cwd);
    expect(read(cwd, "hw/cases/secret/c/stdin")).toBe("2\n");
    expect(existsSync(join(cwd, "hw/about/statement/b.md"))).toBe(false);
    expect(stdout).toMatch(/statement\/b.md is a link.*statement\/up is a link/s);
  });

  test("in a tar archive are followed likewise", async () => {
    const link = (linkname) => ({ type: "symlink", linkname });
    const files = {
      ...half,
      "data/secret/more/c.in": link("../../sample/1.in"),
      "data/secret/more/c.ans": link("../../sample/1.ans"),
      "data/secret/again": link("more/"),
      "statement/out": link("../../private.txt"),
      "statement/self": link("self"),
      "statement/up": link("."),
    };
    const cwd = folder({ "p.tgz": await tgz({ ...under("p", files), "private.txt": "mine" }) });
    const { stdout } = await importIn(cwd, "p.tgz");
    for (const group of ["more", "again"])
      expect(read(cwd, `hw/cases/${group}/c/stdin`)).toBe("2\n");
    expect(stdout).toMatch(/out is a link.*self is a link.*up is a link/s);
  });

  test("out of the package are refused where a case would be lost", async () => {
    const cwd = folder({ ...under("p", half), "private.txt": "mine" });
    symlinkSync(join(cwd, "private.txt"), join(cwd, "p/data/secret/c.in"));
    expect(await refusalIn(cwd)).toContain("p/data/secret/c.in: a link");
  });
});

describe("nothing is written for", () => {
  test("a package with --solution", async () => {
    const cwd = folder(under("p", half));
    expect(await refusalIn(cwd, "p", ["--solution", "p"])).toContain("has its own solutions");
  });

  const custom = { ...half, "problem.yaml": "validation: custom" };
  test.each([
    ["holds no tests that can be imported", { "notes.txt": "" }],
    ["several problem packages (a, b)", { ...under("a", half), ...under("b", half) }],
    ["p/data: there is no case", without(half, /^data/)],
    ["b.in: this case has no .ans", without(half, /b\.ans/)],
    [
      "p/problem.yaml:2: limits.memory must be",
      { ...half, "problem.yaml": "\nlimits: { memory: x }" },
    ],
    ["p/problem.yaml:1:", { ...half, "problem.yaml": "name: [" }],
    ['"multi-pass"', { ...half, "problem.yaml": `${modern}type: multi-pass` }],
    ['custom, score, not "Custom"', { ...half, "problem.yaml": "validation: Custom" }],
    ['no flag "fuzzy"', { ...half, "problem.yaml": "validator_flags: fuzzy" }],
    ["needs a number", { ...half, "problem.yaml": "validator_flags: float_tolerance" }],
    [".timelimit: the time limit", { ...half, ".timelimit": "soon" }],
    ["special_compare", { ...half, "domjudge-problem.ini": "special_compare=float" }],
    ["--language", without(half, /accepted/)],
    ["the package has none", custom],
  ])("a package that gets: %s", async (message, files) => {
    expect(await refusalIn(folder(under("p", files)))).toContain(message);
  });

  test.each([
    ["absent", "no such folder or file"],
    ["notes.txt", "not a folder, a zip or a tar archive"],
    ["broken.zip", "damaged, cut short or not a zip"],
    ["broken.tar.gz", "damaged, cut short or not a tar archive"],
    ["escaping.zip", "leads out of the archive"],
  ])("%s", async (from, message) => {
    const cwd = folder({
      "notes.txt": "",
      "broken.zip": "text",
      "broken.tar.gz": (await tgz(half)).subarray(0, 100),
      "escaping.zip": await zip({ ...half, "../x": "" }),
    });
    expect(await refusalIn(cwd, from)).toContain(message);
  });
});
