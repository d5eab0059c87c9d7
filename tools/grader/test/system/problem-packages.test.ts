import { renameSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { readTree } from "../../../../packages/base/src/tree.ts";
import { folder, grade, graded, need, read, statuses, under, write } from "../helpers.ts";
import {
  half,
  importingWith,
  modern,
  readNumber,
  scoring,
  secretCases,
  without,
} from "../problem-package.ts";

const { imported, refusalIn } = importingWith(grade);

async function auditScores(cwd) {
  const { report } = await graded(cwd, ["audit", "hw"]);
  return Object.fromEntries(report.results.map(({ submission, score }) => [submission, score]));
}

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

test("the import grades the accepted submission, and says so if it loses a point", async () => {
  expect((await imported(half)).stdout).toContain("3/3, from submissions/accepted/divide.js");
  const { cwd, stdout } = await importingWith(grade, 1).imported({
    ...half,
    "data/secret/b.ans": "3\n",
  });
  expect(stdout).toMatch(/2\/3, from submissions.accepted.divide.js.*The solution fails 1 check/s);
  expect(read(cwd, "hw/cases/secret/b/expected/stdout")).toBe("3\n");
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

describe("the default validator's flags", () => {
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

test("nothing is written for a package whose validator does not build", async () => {
  const files = {
    ...half,
    "problem.yaml": "validation: custom",
    "output_validators/v/build": "#!/bin/sh\necho no luck; exit 1",
  };
  expect(await refusalIn(folder(under("p", files)))).toContain("does not build\nno luck");
});
