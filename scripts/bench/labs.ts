// A class of 40 in a small lab for each framework of unit tests.
import type { SmallClass } from "./small-class.ts";

const students = 40;
const tenTests = (test: (n: number) => string) =>
  Array.from({ length: 10 }, (_, n) => test(n)).join("\n");

interface Lab extends Pick<SmallClass, "submission"> {
  language: string;
  testFile: [name: string, code: string];
}

const python = {
  language: "python",
  submission: (n: number) => ({ "calc.py": `student = ${n}\ndef twice(x): return 2 * x\n` }),
};

const cpp = {
  language: "cpp",
  submission: (n: number) => ({
    "calc.h": "int twice(int);\n",
    "calc.cpp": `#include "calc.h"\nint student = ${n};\nint twice(int x) { return 2 * x; }\n`,
  }),
};

const node = {
  language: "node",
  submission: (n: number) => ({
    "calc.js": `exports.student = ${n};\nexports.twice = (x) => 2 * x;\n`,
  }),
};

const labs = {
  pytest: {
    ...python,
    testFile: [
      "test_calc.py",
      `from calc import twice\n${tenTests((n) => `def test_${n}(): assert twice(${n}) == ${2 * n}`)}`,
    ],
  },
  unittest: {
    ...python,
    testFile: [
      "test_calc.py",
      `import unittest\nfrom calc import twice\nclass Calc(unittest.TestCase):\n${tenTests((n) => `  def test_${n}(self): self.assertEqual(twice(${n}), ${2 * n})`)}`,
    ],
  },
  doctest: {
    ...python,
    testFile: [
      "calc.txt",
      `>>> from calc import twice\n${tenTests((n) => `>>> twice(${n})\n${2 * n}`)}`,
    ],
  },
  junit: {
    language: "java",
    submission: (n) => ({
      "Calc.java": `class Calc { int student = ${n}; static int twice(int x) { return 2 * x; } }`,
    }),
    testFile: [
      "CalcTest.java",
      `import org.junit.jupiter.api.*;
class CalcTest {\n${tenTests((n) => `@Test void t${n}() { Assertions.assertEquals(${2 * n}, Calc.twice(${n})); }`)} }`,
    ],
  },
  googletest: {
    ...cpp,
    testFile: [
      "calc_test.cpp",
      `#include <gtest/gtest.h>\n#include "calc.h"\n${tenTests((n) => `TEST(Calc, t${n}) { EXPECT_EQ(twice(${n}), ${2 * n}); }`)}`,
    ],
  },
  catch2: {
    ...cpp,
    testFile: [
      "calc_test.cpp",
      `#include <catch2/catch.hpp>\n#include "calc.h"\n${tenTests((n) => `TEST_CASE("t${n}") { REQUIRE(twice(${n}) == ${2 * n}); }`)}`,
    ],
  },
  node: {
    ...node,
    testFile: [
      "calc.test.js",
      `const test = require("node:test"), assert = require("node:assert"), { twice } = require("./calc.js");\n${tenTests((n) => `test("t${n}", () => assert.strictEqual(twice(${n}), ${2 * n}));`)}`,
    ],
  },
  jest: {
    ...node,
    testFile: [
      "calc.test.js",
      `const { twice } = require("./calc.js");\n${tenTests((n) => `test("t${n}", () => expect(twice(${n})).toBe(${2 * n}));`)}`,
    ],
  },
  cargo: {
    language: "rust",
    submission: (n) => ({
      "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": `pub const STUDENT: i32 = ${n};\npub fn twice(x: i32) -> i32 { 2 * x }\n`,
    }),
    testFile: [
      "tests/calc.rs",
      tenTests((n) => `#[test]\nfn t${n}() { assert_eq!(calc::twice(${n}), ${2 * n}); }`),
    ],
  },
  go: {
    language: "go",
    submission: (n) => ({
      "calc.go": `package calc\nvar student = ${n}\nfunc twice(x int) int { return 2 * x }\n`,
    }),
    testFile: [
      "calc_test.go",
      `package calc\nimport "testing"\n${tenTests((n) => `func Test${n}(t *testing.T) { if twice(${n}) != ${2 * n} { t.Error("wrong") } }`)}`,
    ],
  },
} satisfies Record<string, Lab>;

export type LabName = keyof typeof labs;
export const labNames = Object.keys(labs) as LabName[];

/** `keys` are added to its group. `commands` are what a script would run beside the tests. */
export function labClass(tests: LabName, keys: object = {}, commands = ""): SmallClass {
  const { language, testFile, submission }: Lab = labs[tests];
  const solution = Object.entries(submission(-1)).map(([name, code]) => [`solution/${name}`, code]);
  const files = { ...Object.fromEntries(solution), [`tests/${testFile[0]}`]: testFile[1] };
  const groups = [{ name: "unit", points: 10, tests, provide: "tests", ...keys }];
  const config = { language, solution: "solution", groups };
  return { students, files, config, submission, bare: `cp "$0"/tests/* .; ${commands}` };
}
