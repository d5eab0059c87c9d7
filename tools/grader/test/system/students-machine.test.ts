// A page's `Try it` line is run in a container that has what a student would have: the language, their own folder
// and what the page tells them to get. It has nothing of the assignment, of Goldleaf, or of the system's libraries.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, needSandbox, read } from "../helpers.ts";
import { failuresOf, gradedClass, labFiles, needLab } from "./labs.ts";

const libraries = { java: "/usr/share/java", python: "/usr/lib/python3/dist-packages" };

async function runAsStudent(line, own, has = []) {
  const hidden = Object.values(libraries).filter((dir) => existsSync(dir) && !has.includes(dir));
  const system = ["/usr", "/bin", "/lib", "/lib64", "/etc"].flatMap((dir) => [
    "--ro-bind-try",
    dir,
    dir,
  ]);
  const { all } = await execa(
    "bwrap",
    [
      ...["--unshare-all", ...system, ...hidden.flatMap((dir) => ["--tmpfs", dir])],
      ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--bind", own, "/home/student"],
      ...[
        "--ro-bind",
        process.execPath,
        "/opt/node/node",
        "--chdir",
        "/home/student",
        "bash",
        "-c",
        line,
      ],
    ],
    {
      env: { PATH: "/opt/node:/usr/bin:/bin", HOME: "/tmp" },
      extendEnv: false,
      all: true,
      reject: false,
    },
  );
  return all;
}

async function lineFor(cwd, name) {
  const [check] = failuresOf((await gradedClass(cwd))[name]).filter(
    ({ message }) => !/does not define/.test(message),
  );
  return (check.evidence ?? check).command;
}

test.for([
  ["unittest", /FAILED \(failures=1\)/],
  ["doctest", /Failed example/],
  ["pytest", /1 failed/, [libraries.python]],
  ["node", /# fail 1/],
  ["googletest", /1 FAILED TEST/],
  ["go", /--- FAIL/],
  ["cargo", /1 failed/],
])("the line for %s shows the failure", async ([framework, failure, has], context) => {
  needSandbox(context);
  needLab(context, framework);
  const files = Object.entries(labFiles(framework)).filter(([path]) =>
    /^(hw|class\/wrong)\//.test(path),
  );
  const cwd = folder(Object.fromEntries(files));
  expect(await runAsStudent(await lineFor(cwd, "wrong"), join(cwd, "class/wrong"), has)).toMatch(
    failure,
  );
});

test("the line for JUnit works with the jars that the student has saved", async (context) => {
  needSandbox(context);
  needLab(context, "junit5");
  const cwd = folder(labFiles("junit5"));
  const [line, own] = [await lineFor(cwd, "wrong"), join(cwd, "class/wrong")];
  expect(read(cwd, "out/feedback/wrong.html")).toContain(
    "save junit-platform-console-standalone.jar",
  );
  expect(await runAsStudent(line, own)).toContain("package org.junit");
  // Debian's copy of that jar is made of these.
  const parts =
    /^(junit-(jupiter-(api|engine|params)|platform-(commons|console|engine|launcher|reporting))|opentest4j|apiguardian-api|picocli|open-test-reporting-\w+)\.jar$/;
  for (const jar of readdirSync(libraries.java).filter((name) => parts.test(name)))
    cpSync(join(libraries.java, jar), join(own, jar), { dereference: true });
  expect(await runAsStudent(line, own)).toMatch(/1 tests failed/);
});

test("a Python line runs its test although another function is not written yet", async (context) => {
  needSandbox(context);
  needLab(context, "unittest");
  const cwd = folder({
    "hw/assignment.yaml":
      "version: 1\nlanguage: python\nsolution: solution\ngroups: [{ name: unit, points: 2, tests: unittest, provide: tests }]\n",
    "hw/solution/calc.py": "def add(a, b): return a + b\ndef sub(a, b): return a - b\n",
    "hw/tests/test_calc.py": `import unittest
from calc import add, sub
class Calc(unittest.TestCase):
    def test_add(self): self.assertEqual(add(1, 2), 3)
    def test_sub(self): self.assertEqual(sub(3, 2), 1)
`,
    "class/ann/calc.py": "def add(a, b): return a * b",
  });
  expect(await runAsStudent(await lineFor(cwd, "ann"), join(cwd, "class/ann"))).toContain("2 != 3");
  expect(read(cwd, "class/ann/calc.py")).toBe("def add(a, b): return a * b");
});

test("the line for a C program builds it and feeds it the input", async (context) => {
  needSandbox(context);
  needLab(context, "googletest");
  const program = (factor) =>
    `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", ${factor} * n); }\n`;
  const cwd = folder({
    "hw/assignment.yaml":
      "version: 1\nlanguage: c\nsolution: solution\ngroups: [{ name: output, points: 1, cases: cases }]\n",
    "hw/solution/main.c": program(2),
    "hw/cases/one/stdin": "7\n",
    "hw/cases/one/expected/stdout": "14\n",
    "class/ann/main.c": program(3),
  });
  expect(await runAsStudent(await lineFor(cwd, "ann"), join(cwd, "class/ann"))).toBe("21");
});
