// `vary` on the calls that unit tests make.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, grade, graded, need, read, under } from "../helpers.ts";
import { casesOf } from "../stand-in.ts";
import { gradedClass, needLab } from "./labs.ts";

function lab({
  language = "python",
  tests = "pytest",
  file = "lab.py",
  solution,
  files,
  students = {},
  keys,
  review = false,
}) {
  const groups = [
    { name: "unit", points: 10, tests, provide: "tests", limits: { seconds: 2 }, ...keys },
    { name: "more", points: 0, vary: "unit", review },
  ];
  return folder({
    "hw/assignment.yaml": stringify({ version: 1, language, solution: "solution", groups }),
    [`hw/solution/${file}`]: solution,
    ...under("hw/tests", files),
    ...Object.fromEntries(
      Object.entries(students).map(([name, code]) => [`class/${name}/${file}`, code]),
    ),
  });
}

const seeded = (cwd) => gradedClass(cwd, ["--seed", "1"]);
const noteOf = ({ checks }) => checks.at(-1);

/** Moves the tests that were found among the assignment's own. */
function adopt(cwd, from) {
  for (const name of readdirSync(join(cwd, "out", from)))
    cpSync(join(cwd, "out", from, name), join(cwd, "hw/tests"), { recursive: true });
}

const merge = (body) => `def merge(a, b): return ${body}\n`;
const mergeLab = {
  solution: merge("sorted(a + b)"),
  files: {
    "test_lab.py":
      "from lab import merge\ndef test_a(): assert merge([1, 4, 6], [2, 3]) == [1, 2, 3, 4, 6]\ndef test_b(): assert merge([5, 9], [7]) == [5, 7, 9]\n",
  },
};

test("a function's bug is a note that can be pasted, and one past the rules is a question", async (context) => {
  needLab(context, "pytest");
  const cwd = lab({
    ...mergeLab,
    students: {
      right: `print("loaded")\n${merge("sorted([*b, *a])")}`,
      other: merge("sorted(b + a)"),
      drops: merge("sorted(set(a + b))"),
      positive: merge("sorted(x for x in a + b if x >= 0)"),
      hangs: `def merge(a, b):\n    for _ in range(10**9 * (a == b)): pass\n    return sorted(a + b)\n`,
      broken: "def merge(",
    },
  });
  const { right, drops, positive, hangs, broken } = await seeded(cwd);
  expect([right, positive, broken].map((one) => noteOf(one).status)).toEqual([
    "passed",
    "passed",
    "skipped",
  ]);
  expect([drops.score, noteOf(drops).message]).toEqual([
    10,
    "merge([1], [1]) returned [1], and the solution returns [1, 1]",
  ]);
  expect(noteOf(drops).counterexample).toMatchObject({
    calls: "merge([1], [1])",
    expected: "[1, 1]",
    actual: "[1]",
  });
  expect(noteOf(hangs).status).toBe("timed-out");
  expect(read(cwd, "out/feedback/drops.html")).toMatch(/costs? no points/);
  const { questions } = JSON.parse(read(cwd, "out/report.json"));
  expect(questions).toMatchObject([
    {
      calls: expect.stringContaining("-1"),
      submissions: ["positive"],
      why: expect.stringContaining("a negative number"),
    },
  ]);
  adopt(cwd, "questions");
  expect((await seeded(cwd)).positive.score).toBe(6.67);
});

test("what the tests let pass is no fault", async (context) => {
  needLab(context, "pytest");
  const cwd = lab({
    solution:
      "def evens(a): return [x for x in a if x % 2 == 0]\ndef add(a, x):\n    a.append(x)\n    return len(a)\n",
    files: {
      "test_lab.py":
        "from lab import *\ndef test():\n    assert sorted(evens([4, 1, 2, 2])) == [2, 2, 4]\n    a = [1]\n    add(a, 2)\n    assert a == [1, 2]\n",
    },
    students: {
      ann: "def evens(a): return (x for x in a[::-1] if x % 2 == 0)\ndef add(a, x): a += [x]\n",
    },
  });
  expect(noteOf((await seeded(cwd)).ann).status).toBe("passed");
});

test("methods are tried in sequences", async (context) => {
  needLab(context, "unittest");
  const stack = (pop) => `class MinStack:
    def __init__(self): self.items, self.least = [], []
    def push(self, x):
        self.items.append(x)
        if not self.least or x ${pop} self.least[-1]: self.least.append(x)
    def pop(self):
        if self.least and self.items[-1] == self.least[-1]: self.least.pop()
        return self.items.pop()
    @property
    def smallest(self): return self.least[-1]
`;
  const cwd = lab({
    tests: "unittest",
    solution: stack("<="),
    files: {
      "test_lab.py": `import unittest, lab
class T(unittest.TestCase):
    def test(self):
        s = lab.MinStack()
        for x in (5, 2, 7): s.push(x)
        self.assertEqual([s.pop(), s.smallest, s.pop(), s.smallest], [7, 2, 2, 5])
    def test_same(self):
        s = lab.MinStack()
        for x in (1, 3, 3): s.push(x)
        self.assertEqual(s.smallest, 1)
`,
    },
    students: { ann: stack("<") },
  });
  const { counterexample } = noteOf((await seeded(cwd)).ann);
  expect(counterexample.calls.replaceAll("my_min_stack", "s")).toBe(
    "s = MinStack()\ns.push(1)\ns.push(1)\ns.pop()\ns.smallest",
  );
  adopt(cwd, "suggested-cases");
  expect((await seeded(cwd)).ann.score).toBe(6.67);
});

test("nothing is learned from a hidden test while there is a visible one", async (context) => {
  needLab(context, "unittest");
  const head =
    "import unittest, lab\nfrom gradescope_utils.autograder_utils.decorators import *\nclass T(unittest.TestCase):\n";
  const hidden = `${head}    @visibility("hidden")\n    def test_b(self): self.assertEqual(lab.half(4242), 2121)\n`;
  const solution = "def half(n): return n // 2\n";
  const open = lab({
    tests: "unittest",
    solution,
    files: {
      "test_a.py": `${head}    def test_a(self): self.assertEqual(lab.half(8), 4)\n`,
      "test_b.py": hidden,
    },
  });
  expect((await grade(open, ["verify", "hw"])).stdout).toContain("a whole number from 1 to 8");
  const closed = lab({
    tests: "unittest",
    solution,
    files: { "test_b.py": hidden.replace("self.assertEqual", "lab.half(4000); self.assertEqual") },
    students: { ann: "def half(n): return (n + 1) // 2\n" },
  });
  expect(noteOf((await seeded(closed)).ann)).toMatchObject({
    status: "wrong-output",
    hidden: true,
  });
  expect(read(closed, "out/feedback/ann.html")).not.toContain("half(");
});

test.for([
  [
    "import random\ndef f(n): return random.random() * n\n",
    "assert f(3) < 3 and f(40) < 40",
    /answers differ from run to run/,
  ],
  ["def f(g): return g(1)\n", "assert f(lambda x: x) == 1", /given an object \(function\)/],
])(
  "verify says why %j cannot be varied, and that is no pass",
  async ([solution, line, said], context) => {
    needLab(context, "pytest");
    const cwd = lab({
      solution,
      files: { "test_lab.py": `from lab import f\ndef test(): ${line}\n` },
    });
    expect((await grade(cwd, ["verify", "hw"])).stdout).toMatch(said);
    expect(noteOf(await graded(cwd, ["check", "hw", "hw/solution"])).status).toBe("skipped");
  },
);

test("calls are varied in Java too", async (context) => {
  needLab(context, "junit5");
  const code = (count, start) => `package shop; import java.util.*;
public class Bag {
  private final List<String> items;
  public Bag() { items = new ArrayList<>(); }
  public void add(String item) { items.add(item); }
  public int size() { return ${count}.size(); }
  static long top(int[] all) { long top = ${start}; for (int one : all) top = Math.max(top, one); return top; }
}`;
  const cwd = lab({
    language: "java",
    tests: "junit",
    file: "Bag.java",
    solution: code("items", "all[0]"),
    files: {
      "BagTest.java": `package shop; import org.junit.jupiter.api.*;
class BagTest {
  @Test void top() { Assertions.assertEquals(4, Bag.top(new int[] {-3, 4, 1})); }
  @Test void size() { Bag bag = new Bag(); bag.add("pear"); bag.add("fig"); bag.add("plum"); bag.add("fig2".substring(0, 3).toLowerCase()); bag.size(); }
}`,
    },
    students: {
      right: code("new LinkedList<>(items)", "-99999999"),
      set: code("new HashSet<>(items)", "all[0]"),
      zero: code("items", "0"),
    },
  });
  const { right, set, zero } = await seeded(cwd);
  expect([noteOf(right).status, noteOf(zero).message]).toEqual([
    "passed",
    "Bag.top(new int[] {-1}) returned 0L, and the solution returns -1L",
  ]);
  expect(noteOf(set).status).toBe("passed");
  adopt(cwd, "suggested-cases");
  expect((await seeded(cwd)).zero.score).toBe(6.67);
});

const questionsIn = (cwd) => JSON.parse(read(cwd, "out/report.json")).questions;

test("short sequences find a stack whose pop removes the first equal item", async (context) => {
  needLab(context, "junit5");
  const stack = (removed) => `import java.util.*;
public class Pile {
  private final List<Integer> items = new ArrayList<>();
  public void push(int item) { items.add(item); }
  public int pop() { Integer top = items.get(items.size() - 1); items.remove(${removed}); return top; }
}`;
  const cwd = lab({
    language: "java",
    tests: "junit",
    file: "Pile.java",
    review: true,
    solution: stack("items.size() - 1"),
    files: {
      "PileTest.java": `import org.junit.jupiter.api.*;
class PileTest {
  @Test void one() { Pile p = new Pile(); p.push(41); Assertions.assertEquals(41, p.pop()); }
  @Test void two() { Pile p = new Pile(); p.push(10); p.push(70); Assertions.assertEquals(70, p.pop()); Assertions.assertEquals(10, p.pop()); }
}`,
    },
    students: { ann: stack("top") },
  });
  expect(noteOf((await seeded(cwd)).ann).status).toBe("passed");
  const [{ calls, submissions }] = questionsIn(cwd);
  expect([calls.match(/push|pop/g).join(" "), submissions]).toEqual([
    "push push push pop pop",
    ["ann"],
  ]);
});

test("a function that holds the tests' answers needs attention, unlike one beside pasted examples", async (context) => {
  needLab(context, "pytest");
  const cwd = lab({
    ...mergeLab,
    review: true,
    students: {
      table: merge("[1, 2, 3, 4, 6] if a == [1, 4, 6] else [5, 7, 9]"),
      examples: `${merge("sorted(set(a + b))")}print(merge([1, 4, 6], [2, 3]) == [1, 2, 3, 4, 6])\nprint(merge([5, 9], [7]))\n`,
    },
  });
  const { table, examples } = await seeded(cwd);
  expect([table.score, table.attention, examples.attention]).toEqual([
    10,
    [expect.stringContaining("its code holds the values of 2 of the 2 cases")],
    [],
  ]);
});

test("staff are not asked about an input on which the solution overflows", async (context) => {
  needLab(context, "unittest");
  need(context, "gcc");
  const square = (type) =>
    `#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%lld\\n", (long long) ((${type}) n * n)); }`;
  const cwd = folder({
    "hw/assignment.yaml":
      "version: 1\nlanguage: c\nsolution: solution\ngroups: [{ name: a, points: 1, cases: cases }, { name: b, points: 0, vary: cases, count: 30 }]",
    "hw/solution/main.c": square("int"),
    ...casesOf("hw/cases", { a: ["3\n", "9\n"], b: ["40000\n", "1600000000\n"] }),
    "class/wide/main.c": square("long long"),
  });
  await seeded(cwd);
  expect(questionsIn(cwd)).toEqual([]);
});

test("an input on which the solution reads memory that it never set gives no note", async (context) => {
  needLab(context, "unittest");
  need(context, "gcc", "valgrind");
  const program = (start) =>
    `#include <stdio.h>\nint main() { int a, b, sign${start}; scanf("%d %d", &a, &b); if (a < b) sign = 1; if (a > b) sign = 2; puts(sign == 1 ? "less" : sign == 2 ? "more" : sign == 77 ? "same" : "?"); }`;
  const cwd = folder({
    "hw/assignment.yaml":
      "version: 1\nsolution: solution\nsubmission: { build: gcc -w main.c, run: ./a.out }\ngroups: [{ name: a, points: 1, cases: cases }, { name: b, points: 0, vary: cases, count: 30 }]",
    "hw/solution/main.c": program(""),
    ...casesOf("hw/cases", { a: ["1 2\n", "less\n"], b: ["7 3\n", "more\n"] }),
    "s/main.c": program(" = 77"),
  });
  expect(noteOf(await graded(cwd, ["check", "hw", "s"])).status).toBe("passed");
});
