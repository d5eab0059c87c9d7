// What only the frameworks of compiled languages have: layouts, shared objects, instruments and dependencies.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { folder, grade, graded, need, under } from "../helpers.ts";
import { failuresOf, gradedClass, labFiles, needLab } from "./labs.ts";

const yaml = (language, tests, more = "") =>
  `version: 1\nlanguage: ${language}\nsolution: solution\ngroups: [{ name: unit, points: 10, tests: ${tests}, provide: tests${more} }]\n`;

test("JUnit takes Maven's layout and the points of @GradedTest", async (context) => {
  needLab(context, "junit4");
  const calc = (body) =>
    `package edu.lab;\npublic class Calc { static int half(int n) { return ${body}; } }`;
  const cwd = folder({
    "hw/assignment.yaml": yaml("java", "junit"),
    "hw/solution/src/main/java/edu/lab/Calc.java": calc("n / 2"),
    ...under("hw/tests/src/test/java", {
      "com/gradescope/jh61b/grader/GradedTest.java": `package com.gradescope.jh61b.grader; import java.lang.annotation.*;
@Retention(RetentionPolicy.RUNTIME) public @interface GradedTest { String name() default "Unnamed test"; double max_score() default 1; }`,
      "edu/lab/CalcTest.java": `package edu.lab; import org.junit.*; import com.gradescope.jh61b.grader.GradedTest;
public class CalcTest {
  @Test @GradedTest(name = "Even numbers", max_score = 3) public void even() { Assert.assertEquals(2, Calc.half(4)); }
  @Test @GradedTest(name = "Odd numbers", max_score = 7) public void odd() { Assert.assertEquals(2, Calc.half(5)); }
}`,
    }),
    "class/nested/src/main/java/edu/lab/Calc.java": calc("(n + 1) / 2"),
    "class/flat/Calc.java": calc("n / 2"),
    "class/misfit/src/main/java/edu/lab/Calc.java": calc("1").replace("int n", ""),
  });
  const { nested, flat, misfit } = await gradedClass(cwd);
  expect([nested.score, flat.score, misfit.score]).toEqual([3, 10, 0]);
  expect(failuresOf(nested).map(({ name }) => name)).toEqual(["Odd numbers"]);
  expect(failuresOf(misfit)[0].message).toMatch(/^your half does not fit/);
});

test("students share the tests' object only if their headers are the same", async (context) => {
  needLab(context, "googletest");
  const handIn = (size) => ({
    "box.h": '#include "size.h"\n',
    "size.h": `const int size = ${size};\n`,
  });
  const { same, other } = await gradedClass(
    folder({
      "hw/assignment.yaml": yaml("cpp", "googletest"),
      "hw/tests/box_test.cpp":
        '#include <gtest/gtest.h>\n#include "box.h"\nTEST(Box, size) { EXPECT_EQ(size, 3); }\n',
      ...under("hw/solution", handIn(3)),
      ...under("class/same", handIn(3)),
      ...under("class/other", handIn(4)),
    }),
  );
  expect([same.score, other.score]).toEqual([10, 0]);
});

test.for([
  ["googletest", "memcheck"],
  ["googletest", "sanitize"],
  ["catch2", "memcheck"],
  ["catch2", "sanitize"],
])(
  "%s under %s fails just the test with the fault",
  { timeout: 600_000 },
  async ([name, key], context) => {
    needLab(context, name);
    need(context, "valgrind");
    const files = labFiles(name, { [key]: true });
    const withFault = (fault) => ({
      "calc.h": files["class/wrong/calc.h"],
      "calc.cpp": files["class/wrong/calc.cpp"].replace("return 7", fault),
    });
    const { leaks, overruns } = await gradedClass(
      folder({
        ...Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith("hw/"))),
        ...under("class/leaks", withFault("for (int i = 0; i < 9; i++) new int[9]")),
        ...under("class/overruns", withFault("int* a = new int[1]; a[1] = 0; delete[] a")),
      }),
    );
    expect([leaks.score, overruns.score]).toEqual([2, 2]);
    expect(failuresOf(leaks)[0].message).toMatch(/(leak|never freed).*calc\.cpp:6/);
    expect(failuresOf(overruns)[0].message).toContain("calc.cpp:6");
  },
);

test.for([
  [
    "cargo",
    "hw/solution/Cargo.toml",
    (text) => `${text}[dependencies]\nleft-pad-x = "1"\n`,
    "cargo vendor",
  ],
  [
    "go",
    "hw/tests/total_test.go",
    (text) => text.replace('"testing"', '"testing"\nimport _ "example.com/x"'),
    "go mod vendor",
  ],
])(
  "%s: a dependency that is not at hand is the assignment's fault",
  async ([name, path, change, advice], context) => {
    needLab(context, name);
    const files = labFiles(name);
    const cwd = folder({ ...files, [path]: change(files[path]) });
    const { exitCode, stderr } = await grade(cwd, ["check", "hw", "class/right"]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(advice)]);
  },
);

test("a library that is not installed is exit 2, with the line that installs it", async (context) => {
  needLab(context, "junit5");
  if (existsSync("/usr/share/java/mockito-core.jar"))
    context.skip("needs a machine without Mockito");
  const files = labFiles("junit5");
  const path = "hw/tests/TotalTest.java";
  const cwd = folder({ ...files, [path]: `import org.mockito.Mockito;\n${files[path]}` });
  const { exitCode, stderr } = await grade(cwd, ["check", "hw", "class/right"]);
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/needs Mockito.*apt-get install libmockito-java/s),
  ]);
});

test.for(["cargo", "go"])(
  "the students' copy for %s grades as the assignment does",
  async (name, context) => {
    needLab(context, name);
    const cwd = folder(labFiles(name));
    await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
    expect((await graded(cwd, ["check", "copy", "class/wrong"])).score).toBe(2);
  },
);

test("students with one bug in a unit-test lab are grouped", async (context) => {
  needLab(context, "unittest");
  const files = labFiles("unittest");
  const cwd = folder({
    ...files,
    "class/again/calc.py": `# Mine.\n${files["class/wrong/calc.py"]}`,
  });
  const { report } = await graded(cwd, ["class", "hw", "class", "--out", "out"]);
  expect(report.bugs.map(({ submissions }) => submissions)).toContainEqual(["again", "wrong"]);
});

test("Go: printing the word of a panic fails no test", async (context) => {
  needLab(context, "go");
  const half = (body) =>
    `package calc\nimport "fmt"\nfunc Half(n int) int { ${body}; return n / 2 }`;
  const cwd = folder({
    "hw/assignment.yaml": yaml("go", "go"),
    "hw/solution/calc.go": half("fmt.Print()"),
    "hw/tests/calc_test.go":
      'package calc\nimport "testing"\nfunc TestHalf(t *testing.T) { if Half(4) != 2 { t.Fail() } }',
    "s/calc.go": half('fmt.Println("panic: recovered")'),
  });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
});

test("Rust: the tests in a provided root of the crate count", async (context) => {
  needLab(context, "cargo");
  const root =
    "mod calc;\n#[cfg(test)] mod tests { #[test] fn halves() { assert_eq!(crate::calc::half(4), 2); } }";
  const cwd = folder({
    "hw/assignment.yaml": yaml("rust", "cargo"),
    "hw/solution/Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
    "hw/solution/src/lib.rs": "mod calc;",
    "hw/solution/src/calc.rs": "pub fn half(n: i32) -> i32 { n / 2 }\n#[test] fn own() {}",
    "hw/tests/src/lib.rs": root,
  });
  const { checks } = await graded(cwd, ["check", "hw", "hw/solution"]);
  expect(checks).toMatchObject([{ name: expect.stringContaining("halves"), status: "passed" }]);
});
