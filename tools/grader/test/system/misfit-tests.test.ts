// A test that cannot compile or import with a student's code costs that test alone, with the real tools.
import { execa } from "execa";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, graded, under } from "../helpers.ts";
import { gradedClass, needLab } from "./labs.ts";

// In each file, the test `after` passes only if the test of sub() has run before it, or needs no other test.
const cpp = {
  language: "cpp",
  files: ({ add, sub, mul }) => ({
    "calc.h": `inline int add(int a, int b) { return ${add}; }\n${sub ? "inline int sub(int a, int b) { return a - b; }" : ""}\ninline int mul(${mul ? "int a, int b" : "int a"}) { return 6; }\n`,
  }),
};
const python = {
  language: "python",
  files: ({ add, sub, mul }) => ({
    "calc.py": `def add(a, b): return ${add}\n${sub ? "def sub(a, b): return a - b" : ""}\n${mul ? "def mul(a, b): return 6" : ""}\n`,
  }),
};
const labs = {
  pytest: {
    ...python,
    provide: {
      "test_calc.py":
        "import pytest\nfrom calc import add, sub, mul\nseen = []\ndef test_add(): assert add(1, 2) == 3\ndef test_sub():\n    seen.append(1)\n    with pytest.raises(Exception): sub(1, None)\nSIX = mul(2, 3)\ndef test_mul(): assert SIX == 6\ndef test_z_after(): assert seen\n",
    },
  },
  unittest: {
    ...python,
    provide: {
      "test_calc.py":
        "import unittest\nfrom calc import add\nfrom calc import sub\nfrom calc import mul\nclass T(unittest.TestCase):\n    def test_a(self): self.assertEqual(add(1, 2), 3)\n    def test_b(self): self.assertTrue(callable(sub))\n    def test_c(self): self.assertEqual(mul(2, 3), 6)\n    def test_z_after(self): pass\n",
    },
  },
  junit5: {
    language: "java",
    tests: "junit",
    afterNeedsSub: true,
    files: ({ add, sub, mul }) => ({
      "Calc.java": `class Calc {\n static int add(int a, int b) { return ${add}; }\n ${sub ? "static int sub(int a, int b) { return a - b; }" : ""}\n static int mul(${mul ? "int a, int b" : "int a"}) { return 6; }\n}\n`,
    }),
    provide: {
      "CalcTest.java":
        "import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n@TestMethodOrder(MethodOrderer.MethodName.class)\nclass CalcTest {\n  static boolean seen;\n  int six() { return Calc.mul(2, 3); }\n  @Test void a() { assertEquals(3, Calc.add(1, 2)); }\n  @Test void b() { seen = true; assertEquals(1, Calc.sub(3, 2)); }\n  @Test void c() { assertEquals(6, six()); }\n  @Test void z_after() { assertTrue(seen); }\n}\n",
    },
  },
  googletest: {
    ...cpp,
    provide: {
      "calc_test.cpp":
        '#include <gtest/gtest.h>\n#include "calc.h"\ntemplate <class T> T six() { return mul(T(2), T(3)); }\nTEST(Calc, a) { EXPECT_EQ(add(1, 2), 3); }\nTEST(Calc, b) { EXPECT_EQ(sub(3, 2), 1); }\nTEST(Calc, c) { EXPECT_EQ(six<int>(), 6); }\nTEST(Calc, after) {}\n',
    },
  },
  catch2: {
    ...cpp,
    provide: {
      "calc_test.cpp":
        '#include <catch2/catch.hpp>\n#include "calc.h"\nTEST_CASE("adds") { REQUIRE(add(1, 2) == 3); }\nTEST_CASE("takes") {\n  SECTION("away") { REQUIRE(sub(3, 2) == 1); }\n}\nSCENARIO("times") { REQUIRE(mul(2, 3) == 6); }\nTEST_CASE("after") {}\n',
    },
  },
};

test.for(Object.keys(labs))("%s", { timeout: 600_000 }, async (name, context) => {
  needLab(context, name);
  const { language, tests = name, files, provide, afterNeedsSub } = labs[name];
  const groups = [{ name: "unit", points: 4, tests, provide: "tests" }];
  const cwd = folder({
    "hw/assignment.yaml": stringify({ version: 1, language, solution: "solution", groups }),
    ...under("hw/solution", files({ add: "a + b", sub: true, mul: true })),
    ...under("hw/tests", provide),
    ...under("class/half", files({ add: "a + b" })),
    ...under("class/wrong", files({ add: "7", mul: true })),
  });
  const { half, wrong } = await gradedClass(cwd);
  const passed = ({ checks }) => checks.map(({ status }) => status === "passed");
  expect(passed(half)).toEqual([true, false, false, !afterNeedsSub]);
  expect(passed(wrong)).toEqual([false, false, true, !afterNeedsSub]);
  expect(half.checks[1].message).toMatch(/use sub, but your code does not define it/);
  expect(half.checks[2].message).toMatch(/\bmul\b/);
  expect(half.attention).toEqual([]);

  // The line that repeats a wrong answer must not stop at the test that does not compile.
  if (language !== "java") return;
  const { checks } = await graded(cwd, ["check", "hw", "class/wrong"]);
  const env = { PATH: `/usr/bin:${process.env.PATH}` };
  const { all } = await execa("bash", ["-c", checks[0].command], {
    cwd,
    env,
    all: true,
    reject: false,
  });
  expect(all).toMatch(/expected: <3> but was: <7>/);
});

const boxes = {
  "conftest.py":
    "import pytest\nfrom boxes import Stack, Queue\n@pytest.fixture\ndef impl(): return Stack\n@pytest.fixture\ndef box(impl): return impl()\n",
  "test_boxes.py": `import sys, pytest
import sizes
from boxes import Stack, Queue
ALL = {"stack": Stack}
ALL["queue"] = Queue
def test_imports(): assert "numpy" not in sys.modules
def test_sizes(): assert sizes.ONE == 1
def test_stack_fixture(box): assert box.empty()
@pytest.mark.parametrize("kind", [Stack, Queue])
def test_row(kind): assert kind is not None
@pytest.mark.parametrize("name", ALL)
def test_callable(name): assert callable(ALL[name])
@pytest.mark.parametrize("name", ALL)
def test_named(name): assert ALL[name].__name__
class TestQueue:
    impl = Queue
    def test_empty(self): assert self.impl().empty()
class TestStack(TestQueue):
    impl = Stack
class TestQueueFixture:
    @pytest.fixture
    def impl(self): return Queue
    def test_fixture(self, box): assert box.empty()
`,
};

test("in Python, a test passes only if it has used nothing that is missing, and something that is there", async (context) => {
  needLab(context, "pytest");
  const classOf = (name) => `class ${name}:\n    def empty(self): return True\n`;
  const groups = [{ name: "unit", points: 12, tests: "pytest", provide: "tests" }];
  const sizes = { "sizes.py": "ONE = 1" };
  const cwd = folder({
    "hw/assignment.yaml": stringify({
      version: 1,
      language: "python",
      solution: "solution",
      groups,
    }),
    ...under("hw/solution", { ...sizes, "boxes.py": classOf("Stack") + classOf("Queue") }),
    ...under("hw/tests", boxes),
    ...under("class/stack", { ...sizes, "boxes.py": classOf("Stack") }),
    ...under("class/broken", {
      "sizes.py": "ONE = (",
      "boxes.py": classOf("Stack") + classOf("Queue"),
    }),
  });
  const { stack, broken } = await gradedClass(cwd);
  const failed = ({ checks }) =>
    checks.flatMap(({ name, status }) => (status === "passed" ? [] : name));
  expect(failed(stack)).toEqual([
    "test_row[Queue]",
    "test_callable[queue]",
    "test_named[queue]",
    "TestQueue.test_empty",
    "test_fixture",
  ]);
  // With sizes.py broken, the statement that imports it is cut, and so is every test that needs it or no code at all.
  expect(failed(broken)).toEqual(expect.arrayContaining(["test_imports", "test_sizes"]));
  expect(failed(broken)).not.toContain("test_row[Stack]");
});

/** What a student scores, out of 10, who has these files. */
async function scoreOf(language, tests, { solution, provide, student }) {
  const groups = [{ name: "unit", points: 10, tests, provide: "tests", decoys: false }];
  const cwd = folder({
    "hw/assignment.yaml": stringify({ version: 1, language, solution: "solution", groups }),
    ...under("hw/solution", solution),
    ...under("hw/tests", provide),
    ...under("class/ann", student),
  });
  return (await gradedClass(cwd)).ann.score;
}

const [add, sub] = ["add", "sub"].map((name) => `inline int ${name}() { return 1; }\n`);
const googleTests = (...tests) =>
  `#include <gtest/gtest.h>\n#include "calc.h"\n${tests.map(([name, call]) => `TEST(Calc, ${name}) { EXPECT_EQ(${call}(), 1); }\n`).join("")}`;

test("in C++, a student need not have the solution's own helper", async (context) => {
  needLab(context, "googletest");
  const score = await scoreOf("cpp", "googletest", {
    solution: { "calc.h": `#include "util.h"\n${add}`, "util.h": sub },
    provide: { "calc_test.cpp": googleTests(["Adds", "add"], ["Subtracts", "sub"]) },
    student: { "calc.h": add },
  });
  expect(score).toBe(5);
});

test("a test that does not compile is not disputed by its namesake in another file", async (context) => {
  needLab(context, "googletest");
  const score = await scoreOf("cpp", "googletest", {
    solution: { "calc.h": add + sub },
    provide: {
      "add_test.cpp": googleTests(["Works", "add"]),
      "sub_test.cpp": googleTests(["Works", "sub"]),
    },
    student: { "calc.h": add },
  });
  expect(score).toBe(5);
});

test("in Go, an error in merge_sort_test.go does not fail sort_test.go", async (context) => {
  needLab(context, "go");
  const code = (...names) => `package lab\n${names.map((name) => `func ${name}() {}\n`).join("")}`;
  const testOf = (name) =>
    `package lab\nimport "testing"\nfunc Test${name}(t *testing.T) { ${name}() }\n`;
  const score = await scoreOf("go", "go", {
    solution: { "lab.go": code("Sort", "MergeSort") },
    provide: { "sort_test.go": testOf("Sort"), "merge_sort_test.go": testOf("MergeSort") },
    student: { "lab.go": code("Sort") },
  });
  expect(score).toBe(5);
});

test("in C++, a virtual function that is not written fails only the test that calls it", async (context) => {
  needLab(context, "googletest");
  const header = `struct Shape { virtual int sides() const { return 1; } };
struct Square : Shape { Square(); int sides() const override; };
inline int add() { return Shape().sides(); }
inline int sub() { return Square().sides(); }\n`;
  const begun = '#include "calc.h"\nSquare::Square() {}\n';
  const score = await scoreOf("cpp", "googletest", {
    solution: { "calc.h": header, "calc.cpp": `${begun}int Square::sides() const { return 1; }\n` },
    provide: { "calc_test.cpp": googleTests(["Adds", "add"], ["Subtracts", "sub"]) },
    student: { "calc.h": header, "calc.cpp": begun },
  });
  expect(score).toBe(5);
});

const modules = { "stack.py": "def size(): return 0\n", "fifo.py": "def first(): return 1\n" };

test.for([
  [
    "a fixture",
    "import pytest\nfrom stack import size\n@pytest.fixture\ndef found(): return size()",
    "found",
    "found",
  ],
  ["a star import", "from stack import *", "", "size()"],
  ["a provided helper", "from support import size", "", "size()"],
])(
  "a broken module does not fail a test that reaches a sound one through %s",
  async ([, top, given, value], context) => {
    needLab(context, "pytest");
    const score = await scoreOf("python", "pytest", {
      solution: modules,
      provide: {
        "support.py": "from stack import size\n",
        "test_lab.py": `${top}\nfrom fifo import first\ndef test_a(${given}): assert ${value} == 0\ndef test_b(): assert first() == 1\n`,
      },
      student: { ...modules, "fifo.py": "def first(:\n" },
    });
    expect(score).toBe(5);
  },
);

test("in Python, many tables that need one missing class fail only their own tests", async (context) => {
  needLab(context, "pytest");
  const tables = [1, 2, 3, 4].map(
    (n) => `@pytest.mark.parametrize("v", [Vec()])\ndef test_${n}(v): assert v\n`,
  );
  const score = await scoreOf("python", "pytest", {
    solution: { "calc.py": "def add(): return 1\nclass Vec: pass\n" },
    provide: {
      "test_calc.py": `import pytest\nfrom calc import add, Vec\ndef test_add(): assert add() == 1\n${tables.join("")}`,
    },
    student: { "calc.py": "def add(): return 1\n" },
  });
  expect(score).toBe(2);
});

test("a row of parameters is no use of the student's code", async (context) => {
  needLab(context, "pytest");
  const score = await scoreOf("python", "pytest", {
    solution: modules,
    provide: {
      "test_lab.py": `import pytest, sys, fifo\n@pytest.mark.parametrize("banned", ["numpy"])\ndef test_a(banned): assert banned not in sys.modules\n`,
    },
    student: { ...modules, "fifo.py": "def first(:\n" },
  });
  expect(score).toBe(0);
});
