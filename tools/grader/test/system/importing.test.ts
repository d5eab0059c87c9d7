// `grade new --from`, and then a class, with the real tools.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { listFiles } from "../../../../packages/base/src/tree.ts";
import { folder, grade, graded, read, under, write, zip } from "../helpers.ts";
import { failuresOf, gradedClass, needLab } from "./labs.ts";

const imported = (cwd, ...flags) => grade(cwd, ["new", "hw", "--from", "course", ...flags]);
const allTextIn = (dir) =>
  listFiles(dir)
    .map((path) => `${path}\n${read(dir, path)}`)
    .join("\n");
const scoresOf = async (cwd) => Object.values(await gradedClass(cwd)).map(({ score }) => score);

const solution = "def half(n): return n // 2  # SECRET\n";
const tests = {
  "test_calc.py":
    "from calc import half\ndef test_even(): assert half(4) == 2\ndef test_odd(): assert half(5) == 2\n",
};
const students = under("class", {
  "a/calc.py": solution,
  "b/calc.py": "def half(n): return n / 2\n",
  "c/calc.py": "",
});

test("from a folder to a graded class takes two commands, and students get no answer", async (context) => {
  needLab(context, "pytest");
  const course = {
    ...tests,
    "calc.py": "def half(n): pass\n",
    "key/calc.py": solution,
    "hidden/test_more.py": "import calc\ndef test_SECRET(): assert calc.half(0) == 0\n",
  };
  const cwd = folder({ ...under("course", course), ...students });
  const before = allTextIn(join(cwd, "course"));
  const { stdout, exitCode } = await imported(cwd);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/Solution +3\/3.*\n.*Starter +0\/3[\s\S]*Next: grade class hw/),
  ]);
  expect(await scoresOf(cwd)).toEqual([3, 2, 0]);
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(allTextIn(join(cwd, "copy"))).not.toContain("SECRET");
  expect(allTextIn(join(cwd, "course"))).toBe(before);
});

test.for(["calc.py", "starter/calc.py"])(
  "%s passes every test, and so is the solution",
  async (path, context) => {
    needLab(context, "pytest");
    const cwd = folder(under("course", { ...tests, [path]: solution }));
    await imported(cwd);
    expect([read(cwd, "hw/solution/calc.py"), existsSync(join(cwd, "hw/starter"))]).toEqual([
      solution,
      false,
    ]);
  },
);

test("a solution that cannot run here is not taken for the starter", async (context) => {
  needLab(context, "pytest");
  const cwd = folder(under("course", { ...tests, "calc.py": `import not_installed\n${solution}` }));
  const { exitCode, stdout } = await imported(cwd);
  expect([exitCode, existsSync(join(cwd, "hw/starter"))]).toEqual([1, false]);
  expect(stdout).toMatch(/not_installed[\s\S]*--starter/);
});

test("two solutions are exit 2, until --solution names one", async (context) => {
  needLab(context, "pytest");
  const cwd = folder(
    under("course", { ...tests, "ann/calc.py": solution, "bo/calc.py": `\n${solution}` }),
  );
  const { exitCode, stderr } = await imported(cwd);
  expect([exitCode, stderr, existsSync(join(cwd, "hw"))]).toEqual([
    2,
    expect.stringMatching(/ann\/, bo\/.*--solution/),
    false,
  ]);
  expect((await imported(cwd, "--solution", "course/bo")).exitCode).toBe(0);
  expect([read(cwd, "hw/solution/calc.py"), existsSync(join(cwd, "hw/starter"))]).toEqual([
    `\n${solution}`,
    false,
  ]);
});

test("Classroom's unit tests wait for a solution, and its other tests do not", async (context) => {
  needLab(context, "pytest");
  const autograding = [
    {
      name: "even",
      setup: "sudo -H pip3 install pytest",
      run: "pytest test_calc.py::test_even",
      points: 2,
    },
    { name: "all", run: "pytest", points: 4 },
    {
      name: "says",
      run: "python -c 'import calc; print(calc.half(9))'",
      output: "4",
      comparison: "exact",
      points: 1,
    },
  ];
  const cwd = folder({
    ...under("course", {
      ...tests,
      "calc.py": "def half(n): pass\n",
      ".github/classroom/autograding.json": JSON.stringify({ tests: autograding }),
    }),
    ...students,
  });
  expect((await imported(cwd)).stdout).toContain("Put yours in hw/solution/");
  const waiting = await grade(cwd, ["class", "hw", "class", "--out", "out"]);
  expect([waiting.exitCode, waiting.stderr]).toEqual([
    2,
    expect.stringMatching(/hw\/solution is empty.*--group output/),
  ]);
  expect((await graded(cwd, ["check", "hw", "class/a", "--group", "output"])).score).toBe(1);
  write(cwd, { "hw/solution/calc.py": solution });
  expect(await scoresOf(cwd)).toEqual([7, 2, 0]);
});

test("a zipped autograder whose tests use an answer of their own keeps that from students", async (context) => {
  needLab(context, "unittest");
  const head =
    "import unittest, calc\nfrom gradescope_utils.autograder_utils.decorators import *\nclass T(unittest.TestCase):\n";
  const autograder = {
    run_autograder: "cp /autograder/submission/calc.py /autograder/source/calc.py",
    "tests/test_a.py": `${head}  @weight(2)\n  def test_even(self): self.assertEqual(calc.half(4), 2)\n`,
    "tests/test_b.py": `import reference\n${head}  @weight(3)\n  def test_odd(self): self.assertEqual(calc.half(5), reference.half(5))\n`,
    "reference.py": solution,
  };
  const cwd = folder({ "a.zip": await zip(autograder), "mine.py": solution, ...students });
  expect(
    (await grade(cwd, ["new", "hw", "--from", "a.zip", "--solution", "mine.py"])).exitCode,
  ).toBe(0);
  expect(await scoresOf(cwd)).toEqual([5, 2, 0]);
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(allTextIn(join(cwd, "copy")) + allTextIn(join(cwd, "out/feedback"))).not.toContain(
    "SECRET",
  );
  expect(await graded(cwd, ["check", "copy", "class/a"])).toMatchObject({ score: 2, maxScore: 2 });
});

test("numbered tests judge stderr and the exit status, and Try it repeats a case's own line", async (context) => {
  needLab(context, "unittest");
  const code = (said) =>
    `#include <stdio.h>\nint main(int n, char** v) { if (n > 1) return fputs("${said}\\n", stderr), 1; putchar(getchar()); }`;
  const cwd = folder({
    ...under("course/tests", {
      "1.run": "printf ab | ./first",
      "1.out": "a",
      "1.err": "",
      "1.rc": "0",
      "2.run": "./first x; exit $?",
      "2.out": "",
      "2.err": "usage\n",
      "2.rc": "1",
    }),
    ...under("class", {
      "a/first.c": code("usage"),
      "b/first.c": code("oops"),
      "c/first.c": "int main() {}",
    }),
  });
  await imported(cwd);
  expect(await scoresOf(cwd)).toEqual([2, 1, 0]);
  const [{ message, evidence }] = failuresOf(await graded(cwd, ["check", "hw", "class/b"]));
  expect(message).toBe('line 1 of stderr should be "usage", not "oops"');
  expect(await execa("sh", ["-c", evidence.command], { cwd, reject: false })).toMatchObject({
    stderr: "oops",
    exitCode: 1,
  });
});

test("pairs of files get a note on new inputs", async (context) => {
  needLab(context, "unittest");
  const pairs = { "1.in": "3 4\r\n", "1.out": "4\r\n", "2.in": "8 1\n", "2.out": "8\n" };
  const cwd = folder({
    ...under("course/data", pairs),
    "course/big.py": "print(max(map(int, input().split())))",
  });
  await imported(cwd);
  expect(read(cwd, "hw/assignment.yaml")).toContain("vary: cases");
  expect((await grade(cwd, ["verify", "hw"])).exitCode).toBe(0);
});

test("the sample's planted bug is passed over once the solution is another", async (context) => {
  needLab(context, "unittest");
  const cwd = folder();
  await grade(cwd, ["new", "hw", "--language", "python"]);
  write(cwd, { "hw/examples/correct/main.py": "print(input())\n" });
  await grade(cwd, ["verify", "hw", "--update"]);
  const { exitCode, report } = await graded(cwd, ["audit", "hw"]);
  expect([exitCode, report.results.map(({ title }) => title)]).toEqual([0, ["hw"]]);
});
