// What only Python's frameworks have: gradescope-utils' decorators and doctests.
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../../../../packages/base/src/tree.ts";
import { folder, grade, graded, read, under } from "../helpers.ts";
import { failuresOf, gradedClass, labFiles, needLab } from "./labs.ts";

const yaml = (tests) =>
  `version: 1\nlanguage: python\nsolution: solution\ngroups: [{ name: unit, points: 10, tests: ${tests}, provide: tests }]\n`;

const allTextIn = (dir) =>
  listFiles(dir)
    .map((path) => `${path}\n${read(dir, path)}`)
    .join("\n");

const header =
  "import unittest, calc\nfrom gradescope_utils.autograder_utils.decorators import *\n";
const decorated = under("hw", {
  "assignment.yaml": yaml("unittest"),
  "solution/calc.py": "def half(n): return n // 2\n",
  "tests/helper.py": "four = 4\n",
  "tests/answers.py": "SECRET = 50\n",
  "tests/test_open.py": `${header}import helper
class Open(unittest.TestCase):
    @weight(2)
    @number("1.1")
    def test_even(self):
        """Halves an even number"""
        self.assertEqual(calc.half(helper.four), 2)
    @partial_credit(4)
    def test_some(self, set_score=None):
        set_score(2 * (calc.half(2) == 1) + 2 * (calc.half(3) == 1))
`,
  "tests/test_later.py": `${header}import answers
class Later(unittest.TestCase):
    @weight(1)
    @visibility("after_due_date")
    def test_LATER(self): self.assertEqual(calc.half(7), 3)
    @weight(3)
    @visibility("hidden")
    def test_SECRET(self): self.assertEqual(calc.half(101), answers.SECRET)
`,
});

test("weights, part credit and visibility come from the decorators", async (context) => {
  needLab(context, "unittest");
  const cwd = folder({ ...decorated, "class/ann/calc.py": "def half(n): return n / 2\n" });
  const { ann } = await gradedClass(cwd);
  expect(ann.score).toBe(4);
  expect(ann.checks.map(({ maxScore }) => maxScore).sort()).toEqual([1, 2, 3, 4]);
  expect(allTextIn(join(cwd, "out/feedback"))).not.toMatch(/LATER|SECRET|half\((7|101)/);
  await grade(cwd, ["publish", "out", "--release"]);
  const released = allTextIn(join(cwd, "out/feedback"));
  expect(released).toContain("half(7)");
  expect(released).not.toMatch(/SECRET|half\(101|50\.5/);
});

test("the students' copy has the visible tests and what they import", async (context) => {
  needLab(context, "unittest");
  const cwd = folder({ ...decorated, "s/calc.py": "def half(n): return n // 2\n" });
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  const copy = allTextIn(join(cwd, "copy"));
  expect(copy).toContain("four = 4");
  expect(copy).not.toMatch(/LATER|SECRET|return n/);
  expect(await graded(cwd, ["check", "copy", "s"])).toMatchObject({ score: 6, maxScore: 6 });
});

test("the students' copy of doctests has the examples, and no other word of the solution", async (context) => {
  needLab(context, "doctest");
  const cwd = folder(labFiles("doctest"));
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(allTextIn(join(cwd, "copy"))).not.toMatch(/SECRET|return/);
  expect((await graded(cwd, ["check", "copy", "class/wrong"])).score).toBe(2);
});

test.for(["pytest", "unittest", "doctest"])(
  "%s says the commonest mistakes plainly",
  async (name, context) => {
    needLab(context, name);
    const half = "def half(n): return n // 2\n";
    const total = "def total(a, b): return a + b\n";
    const assignment = Object.entries(labFiles(name)).filter(([path]) => path.startsWith("hw/"));
    const { asks, misfit, spins } = await gradedClass(
      folder({
        ...Object.fromEntries(assignment),
        "class/asks/calc.py": `${half}${total}print(half(int(input("Number? "))))\n`,
        "class/misfit/calc.py": `${half}def total(a): return a\n`,
        "class/spins/calc.py": `${half}${total}for _ in range(10**10): pass\n`,
      }),
    );
    const told = (result) => [...new Set(failuresOf(result).map(({ message }) => message))];
    expect(told(asks)).toEqual([
      expect.stringMatching(/asks for input as soon as it is loaded \(calc.py:3\)/),
    ]);
    expect([misfit.score, ...told(misfit)]).toEqual([
      2,
      expect.stringMatching(/^your total does not fit/),
    ]);
    expect(told(spins)).toEqual([
      expect.stringMatching(/did not finish .* as it was loaded.*calc.py:3/),
    ]);
  },
);

test("the same code gets the same score, whatever the order of a set", async (context) => {
  needLab(context, "pytest");
  const code = "def unique(words): return list(set(words))\n";
  const { ann, bo } = await gradedClass(
    folder({
      "hw/assignment.yaml": yaml("pytest"),
      "hw/solution/calc.py": code.replace("list", "sorted"),
      "hw/tests/test_calc.py":
        "import calc, pytest\n@pytest.mark.parametrize('i', range(30))\ndef test(i): assert calc.unique([f'a{i}', f'b{i}'])[0] == f'a{i}'\n",
      "class/ann/calc.py": code,
      "class/bo/calc.py": `# Mine.\n${code}`,
    }),
  );
  const names = (result) => failuresOf(result).map(({ name }) => name);
  expect(names(ann).length).toBeGreaterThan(0);
  expect(names(bo)).toEqual(names(ann));
});

test("each test has the time limit to itself", async (context) => {
  needLab(context, "unittest");
  const files = labFiles("unittest");
  const wait =
    "    end = os.times().user + 0.9\n    while os.times().user < end: sum(range(9999))\n";
  const cwd = folder({
    ...files,
    "s/calc.py": files["hw/solution/calc.py"].replaceAll("):\n", `):\n${wait}`),
  });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(3);
});

test("weights name a unittest test by its method, also if it has a docstring", async (context) => {
  needLab(context, "unittest");
  const cwd = folder({
    ...labFiles("unittest", { weights: { "test_large*": 2 } }),
    "hw/tests/test_half.py": `import unittest
from calc import half
class Half(unittest.TestCase):
    def test_zero(self): self.assertEqual(half(0), 0)
    def test_large(self):
        """Halves a large number."""
        self.assertEqual(half(400), 200)
`,
  });
  const { checks } = await graded(cwd, ["check", "hw", "class/wrong"]);
  expect(checks.map(({ score, maxScore }) => [score, maxScore])).toEqual([
    [2, 2],
    [0, 1],
  ]);
});
