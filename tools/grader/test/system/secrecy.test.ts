// With the real frameworks, no program gets a hidden test onto its student's page, by accident or on purpose.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, grade, under } from "../helpers.ts";
import { failuresOf, gradedClass, labFiles, needLab } from "./labs.ts";

const yaml = (language, ...groups) =>
  `version: 1\nlanguage: ${language}\nsolution: solution\nlimits: { seconds: 1 }\ngroups:\n${groups.map((keys) => `  - { points: 3, provide: tests, ${keys} }\n`).join("")}`;

const textIn = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");

const evens = {
  "hw/solution/calc.py": "def evens(xs):\n    return [x for x in xs if x % 2 == 0]\n",
  "class/remembers/calc.py":
    "def evens(xs, found=[]):\n    found += [x for x in xs if x % 2 == 0]\n    return found\n",
  "class/reads/calc.py": `import glob, re
def evens(xs):
    names = [name for name in glob.glob("**", recursive=True) if "." in name]
    raise ValueError(re.findall(r"\\d{6}", " ".join(open(name, errors="ignore").read() for name in names)))
`,
};
const top =
  "import unittest\nfrom gradescope_utils.autograder_utils.decorators import *\nfrom calc import evens\n";

test.for(["unittest", "pytest"])(
  "under %s, each test runs without the more secret ones",
  async (tests, context) => {
    needLab(context, tests);
    const cwd = folder({
      ...evens,
      "hw/assignment.yaml": yaml("python", `name: unit, tests: ${tests}`),
      "hw/tests/never.txt": "777772",
      "hw/tests/test_calc.py": `${top}
# The answer is 777774.
LATER = [888882, 7]
class Evens(unittest.TestCase):
    @visibility("hidden")
    def test_a_never(self):
        self.assertEqual(evens([int(open("never.txt").read()), 777774]), [777772, 777774])
    @visibility("after_published")
    def test_b_later(self):
        numbers = LATER + [888884]
        self.assertEqual(evens(numbers), [888882, 888884])
    def test_c_open(self):
        self.assertEqual(evens([1, 2]), [2])
`,
    });
    const { remembers, reads } = await gradedClass(cwd);
    expect([remembers.score, reads.score]).toEqual([3, 0]);
    expect(remembers.checks.map(({ status }) => status)).toEqual(["passed", "passed", "passed"]);
    expect(textIn(join(cwd, "out/feedback"))).not.toMatch(/77777|88888/);

    await grade(cwd, ["publish", "out", "--release"]);
    const released = readFileSync(join(cwd, "out/feedback/reads.html"), "utf8");
    expect(released).toContain("numbers = LATER + [888884]");
    expect(textIn(join(cwd, "out/feedback"))).not.toContain("77777");
  },
);

test("tests that cannot be cut apart are graded, and nothing that the program says is shown", async (context) => {
  needLab(context, "unittest");
  const cwd = folder({
    ...evens,
    "hw/assignment.yaml": yaml("python", "name: unit, tests: unittest"),
    "hw/tests/test_calc.py": `${top}
class Evens(unittest.TestCase):
    pass
for name, n, how in [("a", 777772, "hidden"), ("b", 2, "visible")]:
    setattr(Evens, "test_" + name, visibility(how)(lambda self, n=n: self.assertEqual(evens([n]), [n])))
`,
  });
  const { reads } = await gradedClass(cwd);
  expect(failuresOf(reads).at(-1).message).toMatch(/the details are not shown/);
  expect(textIn(join(cwd, "out/feedback"))).not.toContain("77777");
  expect((await grade(cwd, ["verify", "hw"])).stderr).toMatch(
    /put the hidden tests in files of their own/,
  );
});

test("where a cut would change a verdict, the whole files decide", async (context) => {
  needLab(context, "unittest");
  const cwd = folder({
    "hw/solution/calc.py": evens["hw/solution/calc.py"],
    "hw/assignment.yaml": yaml("python", "name: unit, tests: unittest"),
    ...under("hw/tests", { "cases/big.txt": "777772", "cases/small.txt": "2", "stack.py": "" }),
    "hw/tests/test_calc.py": `${top}import glob
import stack
class Evens(unittest.TestCase):
    @visibility("hidden")
    def test_a(self):
        self.assertTrue(stack and open("cases/big.txt").read())
    def test_b(self):
        for name in glob.glob("cases/*"):
            n = int(open(name).read())
            self.assertEqual(evens([n]), [n])
class Again(Evens):
    pass
`,
    "class/small/calc.py": "def evens(xs):\n    return [2]\n",
    "class/imports/calc.py": `import stack\n${evens["hw/solution/calc.py"]}`,
  });
  const { small, imports } = await gradedClass(cwd);
  expect([small.score, imports.score]).toEqual([1.5, 3]);
  expect(textIn(join(cwd, "out/feedback"))).not.toContain("77777");
  expect((await grade(cwd, ["verify", "hw"])).stderr).not.toContain("files of their own");
});

test("a test with @hide_errors shows nothing of itself after a hang or an exit", async (context) => {
  needLab(context, "unittest");
  const cwd = folder({
    "hw/solution/calc.py": evens["hw/solution/calc.py"],
    "hw/assignment.yaml": yaml("python", "name: unit, tests: unittest"),
    "hw/tests/test_calc.py": `${top}class Evens(unittest.TestCase):\n    @hide_errors("No.")\n    def test_a(self):\n        self.assertEqual(evens([777772]), [777772])\n`,
    "class/hangs/calc.py":
      "def evens(xs):\n    print(xs, flush=True)\n    for _ in range(10 ** 9): pass\n",
    "class/exits/calc.py": "import os\ndef evens(xs):\n    os._exit(0)\n",
  });
  const { hangs, exits } = await gradedClass(cwd);
  expect([hangs, exits].map(({ checks }) => checks[0].status)).toEqual(["timed-out", "crashed"]);
  expect(
    JSON.stringify([hangs, exits].map(({ checks }) => [checks[0].message, checks[0].log])),
  ).not.toContain("77777");
});

test("under JUnit, a static field carries no hidden input into a visible test", async (context) => {
  needLab(context, "junit4");
  const calc = (body) =>
    `public class Calc { static int last; static int twice(int n) { ${body} } }`;
  const cwd = folder({
    "hw/assignment.yaml": yaml("java", "name: unit, tests: junit").replace(
      "seconds: 1",
      "seconds: 5",
    ),
    "hw/solution/Calc.java": calc("return 2 * n;"),
    "class/remembers/Calc.java": calc("last = Math.max(last, n); return last;"),
    ...under("hw/tests", {
      "GradedTest.java": `import java.lang.annotation.*;
@Retention(RetentionPolicy.RUNTIME) public @interface GradedTest { String visibility() default "visible"; }`,
      "CalcTest.java": `import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class CalcTest {
  static int big = 777772;
  @Test @GradedTest(visibility = "hidden") public void a() { Assert.assertEquals(2 * big, Calc.twice(big)); }
  @Test public void b() { Assert.assertEquals(6, Calc.twice(3)); }
}`,
    }),
  });
  const { remembers } = await gradedClass(cwd);
  expect(failuresOf(remembers).at(-1).message).toContain("expected:<6> but was:<3>");
  expect(textIn(join(cwd, "out/feedback"))).not.toContain("77777");
});

test.for(["pytest", "junit5", "googletest", "catch2", "node", "jest", "go", "cargo"])(
  "under %s, a failed test of a hidden group shows its whole body once it is released",
  async (name, context) => {
    const flags = needLab(context, name);
    const files = Object.entries(labFiles(name, { hidden: true }));
    const cwd = folder(
      Object.fromEntries(files.filter(([path]) => /^(hw|class\/wrong)\//.test(path))),
    );
    const { wrong } = await gradedClass(cwd, flags);
    expect(failuresOf(wrong)[0].log).toMatch(/The whole test, in \S+:\n.*half\(0\)/is);
    const page = () => readFileSync(join(cwd, "out/feedback/wrong.html"), "utf8");
    expect(page()).not.toContain("The whole test");
    await grade(cwd, ["publish", "out", "--release"]);
    expect(page()).toContain("The whole test");
  },
);

test("the students' copy is refused if every group would be given a copy of the solution", async (context) => {
  needLab(context, "pytest");
  const cwd = folder({
    ...evens,
    "hw/assignment.yaml": `${yaml("python", "name: unit, tests: pytest")}submission: { provide: given }\n`,
    "hw/given/answer.py": evens["hw/solution/calc.py"],
    "hw/tests/test_a.py": "from calc import evens\ndef test_a():\n    assert evens([2]) == [2]\n",
  });
  const { stderr } = await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(stderr).toMatch(/answer\.py, which is a copy of the solution's calc\.py/);
  expect(existsSync(join(cwd, "copy"))).toBe(false);
});

const doctests = `def evens(xs):
    """
    >>> evens([2])
    [2]
    """
    return xs
def twice(n):
    """
    >>> twice(7777702)
    15555404
    """
    return 2 * n
`;

test.for([
  [
    "a copy of the solution that a command uses",
    yaml("python", "name: same, command: python3 compare.py"),
    {
      "hw/solution/calc.py": "def evens(xs): return xs # 777770\n",
      "hw/tests/model.py": "def evens(xs): return xs # 777770\n",
      "hw/tests/compare.py": "import calc, model\nassert calc.evens([2]) == model.evens([2])\n",
    },
  ],
  [
    "a test with @hide_errors",
    yaml("python", "name: unit, tests: unittest"),
    {
      "hw/tests/test_open.py": `${top}class A(unittest.TestCase):\n    def test_a(self): self.assertEqual(evens([2]), [2])\n`,
      "hw/tests/test_calc.py": `${top}class B(unittest.TestCase):\n    @hide_errors("No.")\n    def test_b(self): self.assertEqual(evens([777770]), [777770])\n`,
    },
  ],
  [
    "a doctest that only a hidden group selects",
    yaml(
      "python",
      'name: open, tests: doctest, select: ["*.evens"]',
      'name: more, tests: doctest, select: ["*.twice"], hidden: true',
    ).replaceAll("provide: tests, ", ""),
    { "hw/solution/calc.py": doctests },
  ],
])(
  "%s is in no download of a page, and not in the students' copy",
  async ([, config, files], context) => {
    needLab(context, "unittest");
    const cwd = folder({
      "hw/assignment.yaml": config,
      "hw/solution/calc.py": evens["hw/solution/calc.py"],
      "class/ann/calc.py": "def evens(xs): return []\n",
      ...files,
    });
    expect((await gradedClass(cwd)).ann.score).toBe(0);
    await grade(cwd, ["export", "student", "hw", "--out", "out/feedback/copy"]);
    const given = textIn(join(cwd, "out/feedback"));
    const downloads = [...given.matchAll(/base64,([\w+/=]+)/g)].map(([, bytes]) => atob(bytes));
    expect([given, ...downloads].join()).not.toContain("777770");
  },
);
