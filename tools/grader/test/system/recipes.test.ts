// Runs each recipe of docs/guides/recipes.md with the real tools.
import { existsSync } from "node:fs";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { folder, graded, lacks, need, read, root, under } from "../helpers.ts";
import { casesOf } from "../stand-in.ts";

const sections = read(root, "docs/guides/recipes.md").split(/^## /m).slice(1);
const recipes = new Map(
  sections.map((text) => [text.split("\n")[0], /```yaml\n([^`]*)```/.exec(text)[1]]),
);

const python = (module) => (context) => {
  if (execaSync("/usr/bin/python3", ["-c", `import ${module}`], { reject: false }).failed)
    lacks(context, `Python's ${module}`);
};
const installed = (path) => (context) => existsSync(path) || lacks(context, path);

/** In the unit-test recipes, `div` has three tests. The second divides by 0, and must give 0. */
const unitScores = { wrong: 6.67, dies: 6.67, exits: 6.67 };

const printsInShop = (text) =>
  `package shop; public class Main { public static void main(String[] a) { System.out.println("${text}"); } }`;

/** For each recipe: what it needs, the assignment's files, the solution, and students with their scores. */
const trials = {
  "Floating-point answers": {
    files: casesOf("cases", { a: ["3\n", "0.333333333\n"], b: ["4\n", "0.25\n"] }),
    main: ["main.py", "print(1 / int(input()))"],
    students: [
      ["print(round(1 / int(input()), 3))", 5],
      ["", 0],
    ],
  },
  "Lines in any order": {
    files: casesOf("cases", { small: ["a\n", "a\n"], large: ["a b c\n", "c\na\nb\n"] }),
    main: ["main.py", "for word in input().split(): print(word)"],
    students: [
      ["print(input())", 2.5],
      ["", 0],
    ],
  },
  "Several right answers": {
    files: {
      "cases/a/stdin": "7\n",
      "check.py": `import sys
parts = [int(word) for word in sys.stdin.read().split()]
if len(parts) != 2 or sum(parts) != int(open(sys.argv[1]).read()): sys.exit(43)
if 0 in parts: open(sys.argv[3] + "score_multiplier.txt", "w").write("0.25")
sys.exit(42)`,
    },
    main: ["main.py", "print(1, int(input()) - 1)"],
    students: [
      ["print(int(input()) - 2, 2)", 10],
      ["print(0, input())", 2.5],
      ["", 0],
    ],
  },
  "A dialogue": {
    files: {
      "cases/a/stdin": "1\n",
      "cases/b/stdin": "2\n",
      "judge.py": `import sys
for _ in range(2):
    if sys.stdin.readline() == open(sys.argv[1]).read(): sys.exit(42)
    print("no", flush=True)
sys.exit(43)`,
    },
    main: ["main.py", "import sys\nprint(1, flush=True)\nif sys.stdin.readline(): print(2)"],
    students: [
      ["print(1)", 5],
      ["", 0],
    ],
  },
  pytest: {
    needs: python("pytest"),
    files: {
      "tests/test_calc.py": `from calc import div
def test_whole(): assert div(6, 3) == 2
def test_zero(): assert div(1, 0) == 0
class TestEdges:
    def test_one(self): assert div(5, 1) == 5`,
    },
    main: ["calc.py", "def div(a, b): return b and a // b"],
    students: [
      [
        "def div(a, b): return a // (b or 1)",
        unitScores.wrong,
        "gave `1`, but the test expects `0`",
      ],
      ["def div(a, b):\n  return a // b", unitScores.wrong, "by zero, in div(), calc.py:2"],
      [
        "import os\ndef div(a, b): return a // b if b else os.kill(os.getpid(), 11)",
        unitScores.dies,
        "segmentation fault",
      ],
      [
        "import os\ndef div(a, b): return a // b if b else os._exit(0)",
        unitScores.exits,
        "with an exit",
      ],
      ["", 0, "the tests use div"],
    ],
  },
  "A Gradescope autograder": {
    files: {
      "tests/test_calc.py": `import calc, unittest
from gradescope_utils.autograder_utils.decorators import partial_credit, weight
class Div(unittest.TestCase):
    @weight(1)
    def test_whole(self): self.assertEqual(calc.div(6, 3), 2)
    @partial_credit(4)
    def test_zero(self, set_score=None): set_score({0: 4, 1: 2}[calc.div(1, 0)])`,
    },
    main: ["calc.py", "def div(a, b): return b and a // b"],
    students: [
      ["def div(a, b): return a // (b or 1)", 6, "50%"],
      ["import sys; sys.exit()", 0],
    ],
  },
  JUnit: {
    needs: installed("/usr/share/java/junit-platform-console-standalone.jar"),
    files: {
      "tests/CalcTest.java": `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
class CalcTest {
  @Test void whole() { assertEquals(2, Calc.div(6, 3)); }
  @Test void zero() { assertEquals(0, Calc.div(1, 0)); }
  @org.junit.jupiter.params.ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(ints = {5})
  void one(int a) { assertEquals(a, Calc.div(a, 1)); }
}`,
    },
    main: [
      "Calc.java",
      "class Calc { static int div(int a, int b) { return b == 0 ? 0 : a / b; } }",
    ],
    students: [
      [
        "class Calc { static int div(int a, int b) { return b == 0 ? 1 : a / b; } }",
        unitScores.wrong,
        "expected: <0> but was: <1>",
      ],
      [
        "class Calc { static int div(int a, int b) { if (b == 0) System.exit(0); return a / b; } }",
        unitScores.exits,
      ],
      [
        "class Calc { static int div(int a, int b) { return a / b; } }",
        unitScores.wrong,
        "ArithmeticException: / by zero, in div(), Calc.java:1",
      ],
      ["class Calc {}", 0, "the tests use div"],
    ],
  },
  "Java in a package": {
    needs: (context) => need(context, "javac"),
    files: casesOf("cases", { one: ["", "hi\n"] }),
    main: ["src/shop/Main.java", printsInShop("hi")],
    students: [
      [printsInShop("hi"), 10],
      [printsInShop("ho"), 0, 'should be "hi"'],
    ],
  },
  Catch2: {
    needs: installed("/usr/include/catch2/catch.hpp"),
    files: {
      "tests/test_calc.cpp": `#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
int div2(int, int);
TEST_CASE("whole") { REQUIRE(div2(6, 3) == 2); }
TEST_CASE("by zero") { REQUIRE(div2(1, 0) == 0); }
TEST_CASE("one") { SECTION("five") { REQUIRE(div2(5, 1) == 5); } }`,
    },
    main: ["calc.cpp", "int div2(int a, int b) { return b ? a / b : 0; }"],
    students: [
      [
        "#include <ctime>\nint div2(int a, int b) { while (b == 1 && clock() < 9 * CLOCKS_PER_SEC); return b ? a / b : *(volatile int*)0; }",
        3.33,
        "segmentation fault",
      ],
      [
        '#include <stdexcept>\nint div2(int a, int b) { return b ? a / b : throw std::domain_error("no"); }',
        unitScores.wrong,
        "an exception (no)",
      ],
    ],
  },
  "node --test": {
    files: {
      "tests/calc.test.mjs": `import assert from "node:assert";
import { describe, test } from "node:test";
import { div } from "./calc.mjs";
test("whole", () => assert.equal(div(6, 3), 2));
describe("edges", () => {
  test("zero", () => assert.equal(div(1, 0), 0));
  test("one (5 / 1)", () => assert.equal(div(5, 1), 5));
});`,
    },
    main: ["calc.mjs", "export const div = (a, b) => b && a / b;"],
    students: [
      ["export const div = (a, b) => a / b;", unitScores.wrong, "Infinity == 0"],
      ["export const div = (a, b) => (b ? a / b : process.exit(0));", unitScores.exits],
      ["process.exit(0); export const div = 0;", 0],
    ],
  },
  "The student's own tests": {
    needs: python("pytest"),
    files: {
      "bugs/correct/calc.py": "def div(a, b): return b and a // b\n",
      "bugs/by-zero/calc.py": "def div(a, b): return a // b\n",
      "bugs/adds.patch":
        "--- a/calc.py\n+++ b/calc.py\n@@ -1 +1 @@\n-def div(a, b): return b and a // b\n+def div(a, b): return b and a + b\n",
    },
    main: [
      "test_calc.py",
      "from calc import div\ndef test(): assert [div(6, 3), div(1, 0)] == [2, 0]",
    ],
    students: [
      ["from calc import div\ndef test(): assert div(6, 3) == 2", 5],
      ["def test(): assert False", 0],
      ["", 0],
    ],
  },
  Style: {
    needs: python("pycodestyle"),
    files: {},
    main: ["main.py", "x = 1\n"],
    students: [
      ["x=1\n", 1.5, "1 finding"],
      ["x=1\n".repeat(9), 0],
      ["x=1\n", 1.5, "1 finding", { "setup.cfg": "[pycodestyle]\nignore = E,W\n" }],
    ],
  },
};

test("every recipe is tried below, and is short", () => {
  expect([...recipes.keys()]).toEqual(Object.keys(trials));
  // Characters are counted, because a bound on lines would reward very long lines.
  for (const [name, yaml] of recipes) expect(yaml.length, name).toBeLessThanOrEqual(550);
});

test.for(Object.keys(trials))("%s", async (name, context) => {
  const {
    needs,
    files,
    main: [file, solution],
    students,
  } = trials[name];
  need(context, "/usr/bin/python3");
  needs?.(context);
  const cwd = folder({
    ...under("hw", {
      ...files,
      "assignment.yaml": recipes.get(name),
      [`solution/${file}`]: solution,
    }),
    ...Object.assign(
      {},
      ...students.map(([code, , , more], i) => under(`in/${i}`, { ...more, [file]: code })),
    ),
  });
  // The class is graded only if the solution earns full marks.
  const { report } = await graded(cwd, ["class", "hw", "in", "--out", "out", ...sandboxIfAny()]);
  expect(
    report.results.map(({ score, checks }) => [score, checks.map(({ message }) => message).join()]),
  ).toEqual(students.map(([, score, said = ""]) => [score, expect.stringContaining(said)]));
});

function sandboxIfAny() {
  const trial = execaSync("bwrap", ["--unshare-all", "--bind", "/", "/", "true"], {
    reject: false,
  });
  return trial.failed ? ["--no-sandbox"] : [];
}
