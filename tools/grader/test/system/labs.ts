// One small lab in each framework. Its tests are `zero` and `even` of half(), and in another file `total`.
// Each faulty submission does something else when half() gets 0, on the line that holds FAULT.
import { existsSync } from "node:fs";
import { stringify } from "yaml";
import { graded, lacks, needSandbox, under } from "../helpers.ts";

const python = {
  language: "python",
  file: "calc.py",
  source:
    "import os, sys\ndef half(n):\n    if n == 0:\n        FAULT\n    return n // 2\ndef total(a, b):\n    return a + b\n",
  faults: {
    right: 'print("--- FAIL {")',
    wrong: "return 7",
    crashes: "import ctypes; ctypes.string_at(0)",
    throws: "[][1]",
    exits: "os._exit(0)",
    hangs: "[0 for _ in range(10**10) if 0]",
    broken: "return (",
  },
  scratch: {
    "__init__.py": "",
    "conftest.py": "raise SystemExit",
    "pytest.ini": "[pytest]\naddopts = -k nothing",
    "code.py": "raise SystemExit",
    "test_mine.py": "def test_mine(): assert False",
  },
};

const cpp = {
  language: "cpp",
  file: "calc.cpp",
  source:
    '#include <cstdio>\n#include <cstdlib>\n#include <vector>\n#include "calc.h"\nint half(int n) {\n  if (n == 0) { FAULT; }\n  return n / 2;\n}\nint total(int a, int b) { return a + b; }\nint main() { return 3; }\n',
  more: { "calc.h": "int half(int);\nint total(int, int);\n" },
  faults: {
    right: 'puts("[  FAILED  ] failed:")',
    wrong: "return 7",
    crashes: "*(volatile int*)0 = 1",
    throws: "std::vector<int>().at(1)",
    exits: "exit(0)",
    hangs: "for (volatile long i = 0; i < 1e11; i = i + 1) {}",
    broken: "return (",
  },
  scratch: {
    "old.cpp": "int half(int) { return 9; }",
    "notes.cpp": "not code",
    "string.h": "#error",
  },
};

const catchTests = (header) => ({
  "half_test.cpp": `#include <${header}>\n#include "calc.h"\nTEST_CASE("zero, [or] less") {\n  SECTION("it") { REQUIRE(half(0) == 0); }\n}\nTEST_CASE("even") { REQUIRE(half(4) == 2); }\n`,
  "total_test.cpp": `#include <${header}>\n#include "calc.h"\nTEST_CASE("total") { REQUIRE(total(1, 2) == 3); }\n`,
});

const java = {
  language: "java",
  tests: "junit",
  file: "Calc.java",
  source:
    "public class Calc {\n  static int half(int n) {\n    if (n == 0) { FAULT; }\n    return n / 2;\n  }\n  static int total(int a, int b) { return a + b; }\n}\n",
  faults: {
    right: 'System.out.println("{")',
    wrong: "return 7",
    crashes: "return half(0)",
    throws: "return 1 / n",
    exits: "System.exit(0)",
    hangs: "for (long i = 0; i < 1e12; i++) n ^= i",
    broken: "return (",
  },
  scratch: {
    "Test.java": "public class Test {}",
    "CalcOld.java": "class Calc { not code",
    "MineTest.java": "no",
  },
};

const javaTests = (imports) => ({
  "HalfTest.java": `${imports}\npublic class HalfTest {\n  @Test public void zero() { assertEquals(0, Calc.half(0)); }\n  @Test public void even() { assertEquals(2, Calc.half(4)); }\n}\n`,
  "TotalTest.java": `${imports}\npublic class TotalTest {\n  @Test public void total() { assertEquals(3, Calc.total(1, 2)); }\n}\n`,
});

const node = {
  language: "node",
  tests: "node",
  file: "calc.js",
  source:
    "export function half(n) {\n  if (n === 0) { FAULT; }\n  return n / 2;\n}\nexport const total = (a, b) => a + b;\n",
  faults: {
    right: 'console.log("not ok 1"); setTimeout(() => {}, 60_000)',
    wrong: "return 7",
    crashes: "return half(0)",
    throws: "null.x",
    exits: "process.exit(0)",
    hangs: "for (let i = 0; i < 1e11; i++);",
    broken: "return (",
  },
  scratch: { "package.json": '{"type": "commonjs"}', "mine.test.js": "throw 1" },
};

export const labs = {
  pytest: {
    ...python,
    provide: {
      "test_half.py":
        "from calc import half\ndef test_zero():\n    assert half(0) == 0\ndef test_even():\n    assert half(4) == 2\n",
      "test_total.py":
        "from calc import half, total\ndef test_total():\n    assert total(1, 2) == 3\n",
    },
  },
  unittest: {
    ...python,
    provide: {
      "test_half.py":
        "import unittest\nfrom calc import half, total\nclass Half(unittest.TestCase):\n    def test_a_zero(self):\n        self.assertEqual(half(0), 0)\n    def test_even(self):\n        self.assertEqual(half(4), 2)\n    def test_total(self):\n        self.assertEqual(total(1, 2), 3)\n",
    },
  },
  doctest: {
    ...python,
    docstrings: (source) =>
      `"""\n>>> half(4)\n2\n"""\n${source}`
        .replace("(n):\n", '(n):\n    """Its SECRET.\n    >>> half(0)\n    0\n    """\n')
        .replace("(a, b):\n", '(a, b):\n    """\n    >>> total(1, 2)\n    3\n    """\n'),
    faults: { ...python.faults, right: "pass" },
  },
  junit4: { ...java, provide: javaTests("import org.junit.*; import static org.junit.Assert.*;") },
  junit5: {
    ...java,
    provide: javaTests(
      "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;",
    ),
  },
  googletest: {
    ...cpp,
    provide: {
      "half_test.cpp":
        '#include <gtest/gtest.h>\n#include "calc.h"\nTEST(Half, zero) {\n  EXPECT_EQ(half(0), 0);\n}\nTEST(Half, even) { EXPECT_EQ(half(4), 2); }\n',
      "total_test.cpp":
        '#include <gtest/gtest.h>\n#include "calc.h"\nTEST(Total, total) { EXPECT_EQ(total(1, 2), 3); }\n',
    },
  },
  catch2: { ...cpp, provide: catchTests("catch2/catch.hpp") },
  catch3: { ...cpp, tests: "catch2", provide: catchTests("catch2/catch_test_macros.hpp") },
  node: {
    ...node,
    provide: {
      "half.test.mjs":
        'import { describe, it } from "node:test"; import assert from "node:assert"; import { half } from "./calc.js";\ndescribe("zero", () => {\n  it("halves", () => assert.strictEqual(half(0), 0));\n});\ndescribe("even", () => it("halves", () => assert.strictEqual(half(4), 2)));\n',
      "total.test.mjs":
        'import test from "node:test"; import assert from "node:assert"; import { total } from "./calc.js";\ntest("total", () => assert.strictEqual(total(1, 2), 3));\n',
    },
  },
  jest: {
    ...node,
    tests: "jest",
    provide: {
      "half.spec.js":
        'import { expect } from "@jest/globals"; import { half } from "./calc";\ndescribe("half", () => {\n  test("zero", () => expect(half(0)).toBe(0));\n  test.each([4])("even %i", (n) => expect(half(n)).toBe(2));\n});\n',
      "total.spec.js":
        'import { total } from "./calc";\ntest("total", () => expect(total(1, 2)).toBe(3));\n',
    },
  },
  cargo: {
    language: "rust",
    file: "src/lib.rs",
    source:
      "pub fn half(n: i32) -> i32 {\n    if n == 0 { FAULT; }\n    n / 2\n}\npub fn total(a: i32, b: i32) -> i32 { a + b }\n",
    more: { "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n' },
    faults: {
      right: 'println!("test result: FAILED")',
      wrong: "return 7",
      crashes: "return half(0) + 1",
      throws: "return vec![1][n as usize + 1]",
      exits: "std::process::exit(0)",
      hangs: "for i in 0..1u64 << 36 { let _ = i; }",
      broken: "return n + true",
    },
    scratch: {
      "Cargo.toml": '[package]\nname = "mine"',
      "src/main.rs": "not code",
      "tests/mine.rs": "no",
      "build.rs": "no",
    },
    provide: {
      "tests/half.rs":
        "use calc::half;\n#[test]\nfn a_zero() {\n    assert_eq!(half(0), 0);\n}\n#[test]\nfn even() { assert_eq!(half(4), 2); }\n",
      "tests/total.rs": "#[test]\nfn total() { assert_eq!(calc::total(1, 2), 3); }\n",
    },
  },
  go: {
    language: "go",
    file: "calc.go",
    source:
      'package calc\nimport "os"\nvar _ = os.Exit\nfunc half(n int) int {\n\tif n == 0 { FAULT }\n\treturn n / 2\n}\nfunc total(a, b int) int { return a + b }\n',
    faults: {
      right: 'print("FAIL")',
      wrong: "return 7",
      crashes: "var p *int; return *p",
      throws: "return []int{}[n]",
      exits: "os.Exit(1)",
      hangs: "for i := 0; i < 1e11; i++ { n ^= i }",
      broken: "return n + true",
    },
    scratch: {
      "main.go": "package main\nfunc main() {}",
      "old.go": "package calc\nfunc half() {}",
      "mine_test.go": "no",
    },
    provide: {
      "half_test.go":
        'package calc\nimport "testing"\nfunc TestHalf(t *testing.T) {\n\tt.Run("zero", func(t *testing.T) { if got := half(0); got != 0 { t.Errorf("got %d, want 0", got) } })\n\tt.Run("even", func(t *testing.T) { if half(4) != 2 { t.Fail() } })\n}\n',
      "total_test.go":
        'package calc\nimport "testing"\nfunc TestTotal(t *testing.T) { if total(1, 2) != 3 { t.Fail() } }\n',
    },
  },
};

/** The assignment in hw/, and a submission for each fault in class/. `keys` add to its group. */
export function labFiles(name, keys = {}) {
  const {
    language,
    tests = name,
    file,
    source,
    more,
    faults,
    scratch,
    provide,
    docstrings = String,
  } = labs[name];
  const handIn = (fault) => ({ ...more, [file]: source.replace("FAULT", fault) });
  const group = {
    name: "unit",
    points: 3,
    tests,
    provide: provide && "tests",
    limits: { seconds: 2 },
    ...keys,
  };
  const misspelt = Object.entries(handIn(faults.right)).map(([path, text]) => [
    path,
    text.replace("total", "totl"),
  ]);
  return {
    "hw/assignment.yaml": stringify({
      version: 1,
      language,
      solution: "solution",
      groups: [group],
    }),
    ...under("hw/solution", { ...more, [file]: docstrings(handIn(faults.right)[file]) }),
    ...under("hw/tests", provide ?? {}),
    ...Object.assign(
      {},
      ...Object.entries(faults).map(([fault, code]) => under(`class/${fault}`, handIn(code))),
    ),
    ...under("class/right", scratch),
    ...under("class/misspelt", Object.fromEntries(misspelt)),
  };
}

/** What each submission of a lab should score, out of 3. */
export const scores = { right: 3, wrong: 2, crashes: 2, throws: 2, exits: 2, hangs: 2, broken: 0 };

/** What the feedback should say to each submission that has a fault. */
export const said = {
  wrong: /\b7\b/,
  crashes: /segmentation fault|stack overflow|StackOverflow|call stack size|nil pointer/,
  throws: /out of (range|bounds)|range_check|by zero|of null/,
  exits: /with an exit/,
  hangs: /did not finish in 2 s/,
  broken: /does not compile|cannot be imported/,
};

/** Where a message must say that a faulty submission went wrong. */
export const placeOfFault = (name) =>
  `${labs[name].file}:${labs[name].source.split("\n").findIndex((line) => line.includes("FAULT")) + 1}`;

/** Debian has Catch2 2, so .ci/run puts version 3 in a folder of its own. */
export const catch3Folder = process.env.GOLDLEAF_CATCH3 ?? "/nowhere";

export const systemJest = existsSync("/usr/bin/jest") ? "/usr/bin/jest" : "/usr/local/bin/jest";

const needed = {
  pytest: "/usr/lib/python3/dist-packages/pytest",
  junit4: "/usr/share/java/junit-platform-console-standalone.jar",
  junit5: "/usr/share/java/junit-platform-console-standalone.jar",
  googletest: "/usr/include/gtest",
  catch2: "/usr/include/catch2/catch.hpp",
  catch3: `${catch3Folder}/include/catch2`,
  jest: systemJest,
  cargo: "/usr/bin/cargo",
  go: "/usr/bin/go",
};

/** Skips the test if the machine lacks the lab's tools. Otherwise it gives the flags that `grade` needs. */
export function needLab(context, name) {
  needSandbox(context);
  const path = needed[name] ?? "/usr/bin/python3";
  if (!existsSync(path)) lacks(context, path);
  return name === "catch3" ? ["--toolchain", catch3Folder] : [];
}

/** A node_modules with Jest 30, which .ci/run installs. The system has Jest 29. */
export const jest30 = process.env.GOLDLEAF_JEST30 ?? "/nowhere";

export function needJest30(context) {
  needSandbox(context);
  if (!existsSync(jest30)) lacks(context, "Jest 30 in GOLDLEAF_JEST30");
}

/** Grades class/ with hw/, and gives each student's result by name. */
export async function gradedClass(cwd, flags = []) {
  const { report } = await graded(cwd, ["class", "hw", "class", "--out", "out", ...flags]);
  return Object.fromEntries(report.results.map((result) => [result.submission, result]));
}

export const failuresOf = ({ checks }) => checks.filter(({ status }) => status !== "passed");
