// What the Python drivers do beyond running tests: they isolate them, match them, and say why one is skipped.
import { expect, test } from "vitest";
import { folder, grade, under } from "../helpers.ts";
import { failuresOf, gradedClass, needLab } from "./labs.ts";

const half = "def half(n): return n // 2\n";

const assignment = (framework, tests, solution = half) =>
  under("hw", {
    "assignment.yaml": `version: 1\nlanguage: python\nsolution: solution\ngroups: [{ name: unit, points: 12, tests: ${framework}, provide: tests, limits: { seconds: 2 } }]\n`,
    "solution/calc.py": solution,
    ...under("tests", tests),
  });

const testCase = (name, more = "") => `class ${name}(unittest.TestCase):
    ${more}
    def test_four(self): self.assertEqual(calc.half(4), 2)
`;
const header = "import calc, unittest\n";
const both = ["pytest", "unittest"];

const classOf = (students) =>
  Object.fromEntries(
    Object.entries(students).map(([name, code]) => [`class/${name}/calc.py`, code]),
  );

test.for(both)("%s: a student's code may start processes in every way", async (name, context) => {
  needLab(context, name);
  const pool = (method) => `import multiprocessing
def alone(n): return n // 2
def half(n):
    with multiprocessing.get_context("${method}").Pool(1) as pool: return pool.apply(alone, [n])
`;
  const methods = ["fork", "spawn", "forkserver"];
  const results = await gradedClass(
    folder({
      ...assignment(name, { "test_calc.py": header + testCase("Halves") }),
      ...classOf(Object.fromEntries(methods.map((method) => [method, pool(method)]))),
    }),
  );
  expect(methods.map((method) => results[method].score)).toEqual([12, 12, 12]);
});

const table = `class Areas(unittest.TestCase): pass
for box, area in (calc.Box(2), 4), (calc.Box(3), 9):
    setattr(Areas, f"test_{box}", lambda self, box=box, area=area: self.assertEqual(box.area(), area))
`;
test.for([
  ["unittest", header + table],
  [
    "pytest",
    "import calc, pytest\n@pytest.mark.parametrize('box, area', [(calc.Box(2), 4), (calc.Box(3), 9)], ids=str)\ndef test_area(box, area): assert box.area() == area\n",
  ],
])(
  "%s: a row that is named by the student's code is known by its place",
  async ([name, code], context) => {
    needLab(context, name);
    const box = (label, area) =>
      `class Box:\n    def __init__(self, n): self.n = n\n    def __str__(self): return f"${label}"\n    def area(self): return ${area}\n`;
    const { right, wrong } = await gradedClass(
      folder({
        ...assignment(name, { "test_calc.py": code }, box("box{self.n}", "self.n ** 2")),
        ...classOf({
          right: box("at{9 - self.n}", "self.n ** 2"),
          wrong: box("at{self.n}", "self.n * 2"),
        }),
      }),
    );
    expect([right.score, wrong.score]).toEqual([12, 6]);
    expect(failuresOf(wrong)[0].name).toContain("box3");
  },
);

test("unittest: whatever goes wrong in a class's fixture costs only that class", async (context) => {
  needLab(context, "unittest");
  const code =
    header +
    testCase("A") +
    testCase("B", "setUpClass = classmethod(lambda _: calc.half(0))") +
    testCase("C");
  const atZero = (line) =>
    `import os, sys\ndef half(n):\n    if n == 0:\n        ${line}\n    return n // 2\n`;
  const students = {
    raises: atZero("[][0]"),
    exits: atZero("sys.exit()"),
    dies: atZero("os._exit(0)"),
    hangs: atZero("for _ in range(10**9): print('x' * 999)"),
  };
  const results = await gradedClass(
    folder({ ...assignment("unittest", { "test_calc.py": code }), ...classOf(students) }),
  );
  for (const name of Object.keys(students))
    expect(failuresOf(results[name]), name).toMatchObject([
      { name: "B.test_four", status: name === "hangs" ? "timed-out" : "crashed" },
    ]);
});

test.for(both)("%s: a test that is interrupted has not passed", async (name, context) => {
  needLab(context, name);
  const code = `${header}${testCase("A", "def test_a(self): calc.half(0)")}`;
  const { ann } = await gradedClass(
    folder({
      ...assignment(name, { "test_calc.py": code }),
      ...classOf({
        ann: "def half(n):\n    if n == 0: raise KeyboardInterrupt\n    return n // 2\n",
      }),
    }),
  );
  expect(failuresOf(ann).map(({ name }) => name)).toEqual(["test_a"]);
});

test("pytest: a class that cannot be collected costs only its own tests", async (context) => {
  needLab(context, "pytest");
  const code =
    "import calc, pytest\nclass TestRows:\n    @pytest.mark.parametrize('n', [0], ids=calc.half)\n    def test_row(self, n): pass\ndef test_four(): assert calc.half(4) == 2\n";
  const { ann } = await gradedClass(
    folder({
      ...assignment("pytest", { "test_calc.py": code }),
      ...classOf({ ann: "def half(n): return n * n // n // 2\n" }),
    }),
  );
  expect(ann).toMatchObject({ score: 6, attention: [] });
});

const tried =
  "try:\n    import no_such_library as library\nexcept ImportError:\n    library = None\n";
const verified = (name, tests) => grade(folder(assignment(name, tests)), ["verify", "hw"]);

test.for([
  ["unittest", `${tried}@unittest.skipIf(library is None, "cannot plot")\n`],
  ["unittest", "import optional\n@unittest.skipUnless(optional.library, 'cannot plot')\n"],
  [
    "unittest",
    "try: import no_such_library\nexcept ImportError: raise unittest.SkipTest('cannot plot')\n",
  ],
  ["pytest", `import pytest\n${tried}@pytest.mark.skipif(not library, reason="cannot plot")\n`],
  ["pytest", "import pytest\npytest.importorskip('no_such_library', reason='cannot plot')\n"],
  [
    "pytest",
    "import importlib.util\nhas = importlib.util.find_spec('no_such_library')\n@unittest.skipUnless(has, 'cannot plot')\n",
  ],
])("%s: a skip for want of a library is refused (%#)", async ([name, lines], context) => {
  needLab(context, name);
  const { exitCode, stdout, stderr } = await verified(name, {
    "optional.py": tried,
    "test_calc.py": header + testCase("A"),
    "test_plots.py": header + lines + testCase("B"),
  });
  expect(stdout + stderr).toContain("the sandbox does not have no_such_library");
  expect(exitCode).toBe(2);
});

test("a skip that has nothing to do with a failed import is only named", async (context) => {
  needLab(context, "unittest");
  const code = `${header}${tried}${testCase("A")}@unittest.skipIf(True, "next week")\n${testCase("B")}`;
  const { exitCode, stdout, stderr } = await verified("unittest", { "test_calc.py": code });
  expect(stdout + stderr).toMatch(/count for nobody: test_four/);
  expect(exitCode).toBe(0);
});

test("points that cannot be read are refused, with the test's name", async (context) => {
  needLab(context, "unittest");
  const code = `${header}from gradescope_utils.autograder_utils.decorators import weight\n${testCase("A", "@weight({2})")}`;
  const { exitCode, stdout, stderr } = await verified("unittest", { "test_calc.py": code });
  expect(stdout + stderr).toContain('the weight of test_four is "{2}"');
  expect(exitCode).toBe(2);
});

test("pytest: an option of a plugin that is not installed is named, and grading goes on", async (context) => {
  needLab(context, "pytest");
  const { exitCode, stdout, stderr } = await verified("pytest", {
    "pytest.ini": "[pytest]\naddopts = --no-such-plugin calc\n",
    "test_calc.py": header + testCase("A"),
  });
  expect(stdout + stderr).toMatch(/unchecked.*--no-such-plugin/s);
  expect(exitCode).toBe(0);
});
