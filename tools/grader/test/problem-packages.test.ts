import { existsSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readTree } from "../../../packages/base/src/tree.ts";
import {
  folder,
  grade,
  graded,
  need,
  read,
  statuses,
  tar,
  tgz,
  under,
  write,
  zip,
} from "./helpers.ts";

const modern = "problem_format_version: 2025-09\n";
const readNumber = 'const n = Number(require("fs").readFileSync(0, "utf8"));\n';

/** A package in the older format: print half of a number. */
const half = {
  "problem.yaml": "name: Half\n",
  "data/sample/1.in": "2\n",
  "data/sample/1.ans": "1\n",
  "data/secret/a.in": "4\n",
  "data/secret/a.ans": "2\n",
  "data/secret/b.in": "5\n",
  "data/secret/b.ans": "2.5\n",
  "submissions/accepted/divide.js": `${readNumber}console.log(n / 2);`,
  "submissions/wrong_answer/shift.js": `${readNumber}console.log(n >> 1);`,
};

const without = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

/** A case in each of these places under data/secret. */
const secretCases = (...names) => ({
  ...without(half, /^data\/secret/),
  ...Object.fromEntries(
    names.flatMap((name) => [
      [`data/secret/${name}.in`, "4\n"],
      [`data/secret/${name}.ans`, "2\n"],
    ]),
  ),
});

async function importIn(cwd, from = "p", flags = []) {
  const { stdout, stderr, exitCode } = await grade(cwd, ["new", "hw", "--from", from, ...flags]);
  if (exitCode !== 0) throw new Error(stderr);
  return { cwd, stdout, yaml: parse(read(cwd, "hw/assignment.yaml")) };
}

const imported = (files, ...flags) => importIn(folder(under("p", files)), "p", flags);

async function refusalIn(cwd, from = "p") {
  const { exitCode, stderr } = await grade(cwd, ["new", "hw", "--from", from]);
  expect([exitCode, existsSync(join(cwd, "hw"))]).toEqual([2, false]);
  return stderr;
}

async function auditScores(cwd) {
  const { report } = await graded(cwd, ["audit", "hw"]);
  return Object.fromEntries(report.results.map(({ submission, score }) => [submission, score]));
}

const scoring = ({ groups }) =>
  groups.map(({ name, points, allOrNothing }) => `${name} ${points}${allOrNothing ? " all" : ""}`);

test("a package becomes an assignment that passes verify and audit", async () => {
  const { cwd, yaml, stdout } = await imported({
    ...half,
    "submissions/accepted/multiply.js": `${readNumber}console.log(" ", n * 0.5);`,
    "submissions/accepted/half.hs": "",
    "generators/make.py": "",
    "problem_statement/problem.en.tex": "Halve it.",
  });
  expect(yaml).toMatchObject({
    title: "Half",
    submission: { files: ["main.js"] },
    groups: [{ name: "sample" }, { name: "secret", hidden: true }],
  });
  expect(yaml.groups[0].hidden).toBeUndefined();
  expect(read(cwd, "hw/cases/secret/b/expected/stdout")).toBe("2.5\n");
  expect(read(cwd, "hw/about/problem_statement/problem.en.tex")).toBe("Halve it.");
  expect(stdout).toMatch(/no time limit.*Not carried over.*1 submission not in.*generators\/make/s);
  expect((await grade(cwd, ["verify", "hw"])).exitCode).toBe(0);
  expect(await auditScores(cwd)).toEqual({ correct: 3, "wrong_answer-shift": 2 });
  const other = await graded(cwd, ["check", "hw", "hw/other-submissions/accepted-multiply"]);
  expect(other.score).toBe(3);
});

test("students get the samples and nothing else", async () => {
  const { cwd, stdout } = await imported(half);
  expect(stdout).not.toContain("nothing to hand out");
  await grade(cwd, ["export", "student", "hw", "--out", "out"]);
  expect([...readTree(join(cwd, "out")).keys()].sort()).toEqual([
    ".gitattributes",
    "assignment.yaml",
    "cases/sample/1/expected/stdout",
    "cases/sample/1/stdin",
  ]);
  expect((await imported(without(half, /sample/))).stdout).toContain("nothing to hand out");
});

test("with no accepted submission in the language, the package's answers are enough", async (context) => {
  need(context, "python3");
  const { cwd, yaml } = await imported(half, "--language", "python");
  expect(yaml.solution).toBeUndefined();
  write(cwd, { "s/main.py": "print(f'{int(input()) / 2:g}')" });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(3);
});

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

  test("of a single case give it a group of its own", async () => {
    const { cwd, yaml } = await imported({
      ...half,
      "problem.yaml": modern,
      "data/secret/b.yaml": "output_validator_args: [float_tolerance, 0.5]",
    });
    expect(yaml.groups[2]).toMatchObject({ name: "secret-2", tolerance: 0.5, ignoreCase: true });
    expect((await graded(cwd, ["check", "hw", "hw/examples/wrong_answer-shift"])).score).toBe(3);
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

  test("keep their scores and what they require in the newer one", async () => {
    const { cwd, yaml } = await imported({
      ...secretCases("a/1", "b/1", "c/1"),
      "problem.yaml": `${modern}type: scoring`,
      "data/secret/a/2.in": "5\n",
      "data/secret/a/2.ans": "2.5\n",
      "data/secret/a/test_group.yaml": "max_score: 20",
      "data/secret/b/test_group.yaml": "max_score: 30\nrequire_pass: secret/a",
      "data/secret/c/test_group.yaml": "max_score: 50\nscore_aggregation: sum",
    });
    expect(scoring(yaml)).toEqual(["sample 0", "a 20 all", "b 30 all", "c 50"]);
    expect(await auditScores(cwd)).toEqual({ correct: 100, "wrong_answer-shift": 50 });
  });
});

test("args, files, constants and an included driver reach the program", async () => {
  const { cwd, yaml } = await imported({
    "problem.yaml": `${modern}constants: { divisor: 2 }`,
    "data/secret/test_group.yaml": "args: [number.txt, 007]",
    "data/secret/1.in": "",
    "data/secret/1.files/number.txt": "8",
    "data/secret/1.ans": "4 007\n",
    "include/javascript/main.js": `const [file, tag] = process.argv.slice(2);
      console.log(require("./half.js")(require("fs").readFileSync(file, "utf8")), tag);`,
    "submissions/accepted/half.js": "module.exports = (n) => n / {{divisor}};",
  });
  expect(yaml.submission.files).toEqual(["half.js"]);
  expect(await auditScores(cwd)).toEqual({ correct: 1 });
});

describe("validators", () => {
  /** Accepts a number that is no further from the answer than its flag says. */
  const nearEnough = `#include <cmath>
    #include <fstream>
    #include <iostream>
    int main(int, char **argv) {
      double want, got;
      std::ifstream(argv[2]) >> want;
      return std::cin >> got && std::abs(got - want) <= std::stod(argv[4]) ? 42 : 43;
    }`;

  test("in C++ are built once, get their flags, and work after the assignment is moved", async (context) => {
    need(context, "g++");
    const { cwd } = await imported({
      ...half,
      "problem.yaml": "validation: custom\nvalidator_flags: 0.25",
      "output_validators/near/check.cc": nearEnough,
      "s/main.js": `${readNumber}console.log(n / 2 + (n === 5 ? 1 : 0.2));`,
    });
    expect(read(cwd, "hw/validators/output/check.cc")).toBe(nearEnough);
    renameSync(join(cwd, "hw"), join(cwd, "moved away"));
    const result = await graded(cwd, ["check", "moved away", "p/s"]);
    expect(statuses(result)).toEqual(["passed", "passed", "wrong-output"]);
  });

  test("must all accept an output", async () => {
    const { cwd } = await imported({
      ...half,
      "problem.yaml": "validation: custom",
      "output_validators/any.sh": "exit 42",
      "output_validators/same/build": "#!/bin/sh\ncp source.txt run",
      "output_validators/same/source.txt": '#!/bin/sh\ncmp -s - "$2" && exit 42\nexit 43',
    });
    expect(await auditScores(cwd)).toEqual({ correct: 3, "wrong_answer-shift": 2 });
  });

  test("talk to the program in an interactive problem", async () => {
    const answering = (reply) =>
      `process.stdin.once("data", (n) => { console.log(${reply}); process.stdin.destroy(); });`;
    const { cwd } = await imported({
      "problem.yaml": `${modern}type: [interactive]`,
      "data/secret/1.in": "4\n",
      "output_validator/run": `#!/bin/sh
        n=$(cat "$1"); echo "$n"; read -r reply
        [ "$reply" = $((n / 2)) ] && exit 42 || exit 43`,
      "submissions/accepted/a.js": answering("n / 2"),
      "submissions/wrong_answer/b.js": answering("n * 2"),
    });
    expect(await auditScores(cwd)).toEqual({ correct: 1, "wrong_answer-b": 0 });
  });

  test("of inputs accept what any one group allows", async () => {
    const { cwd, yaml, stdout } = await imported({
      ...half,
      "data/sample/testdata.yaml": "input_validator_flags: 2",
      "data/secret/testdata.yaml": "input_validator_flags: 9",
      "input_validators/at-most.sh": 'read -r n; [ "$n" -le "$1" ] && exit 42 || exit 43',
      "input_validators/positive.sh": 'read -r n; [ "$n" -gt 0 ] && exit 42 || exit 43',
      "input_validators/format.ctd": "INT(1, 9) NEWLINE",
    });
    const [program, ...args] = yaml.validator.replace("{assignment}", "hw").split(" ");
    const statusOn = async (input) =>
      (await execa(program, args, { cwd, input, reject: false })).exitCode;
    expect(await Promise.all(["0\n", "9\n", "10\n"].map(statusOn))).toEqual([43, 42, 43]);
    expect(stdout).toContain("input_validators/format.ctd");
    expect((await grade(cwd, ["verify", "hw"])).exitCode).toBe(0);
  });
});

test("a Java class of any name is started, unless that takes a guess", async (context) => {
  need(context, "javac");
  const main = `public static void main(String[] args) {
    System.out.println(new java.util.Scanner(System.in).nextInt() / 2); }`;
  const { cwd } = await imported({
    ...without(secretCases("1"), /^submissions|sample/),
    "submissions/accepted/Half.java": `package p; class Helper {} public class Half { ${main} }`,
  });
  write(cwd, {
    "class/usual/Main.java": `class Test { ${main} } public class Main { ${main} }`,
    "class/unchanged/Main.java": read(cwd, "p/submissions/accepted/Half.java"),
    "class/two/Main.java": `class A { ${main} } class B { ${main} }`,
    "class/typo/Main.java": "public class Main { int }",
  });
  const statusOf = async (name) => statuses(await graded(cwd, ["check", "hw", `class/${name}`]))[0];
  for (const name of ["usual", "unchanged"]) expect(await statusOf(name)).toBe("passed");
  for (const name of ["two", "typo"]) expect(await statusOf(name)).toBe("build-failed");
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
    expect(stdout).toMatch(/statement\/b.md: a link.*statement\/up: a link/s);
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
    expect(stdout).toMatch(/out: a link.*self: a link.*up: a link/s);
  });

  test("out of the package are refused where a case would be lost", async () => {
    const cwd = folder({ ...under("p", half), "private.txt": "mine" });
    symlinkSync(join(cwd, "private.txt"), join(cwd, "p/data/secret/c.in"));
    expect(await refusalIn(cwd)).toContain("p/data/secret/c.in: a link");
  });
});

describe("nothing is written for", () => {
  const custom = { ...half, "problem.yaml": "validation: custom" };
  test.each([
    ["is not a problem package", { "notes.txt": "" }],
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
    [
      "does not build\nno luck",
      { ...custom, "output_validators/v/build": "#!/bin/sh\necho no luck; exit 1" },
    ],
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
