// What decoys must not cost an honest program, and what staff and students are told of them.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, grade, read, under, write } from "../helpers.ts";
import { gradedClass, needLab } from "./labs.ts";

function lab(context, { solution, tests, students, keys, groups = [] }) {
  needLab(context, "pytest");
  const unit = { name: "unit", points: 12, tests: "pytest", provide: "tests", ...keys };
  return folder({
    "hw/assignment.yaml": stringify({
      version: 1,
      language: "python",
      solution: "solution",
      groups: [unit, ...groups],
    }),
    "hw/solution/lab.py": solution,
    "hw/tests/test_lab.py": tests,
    ...under(
      "class",
      Object.fromEntries(Object.entries(students).map(([name, code]) => [`${name}/lab.py`, code])),
    ),
  });
}

const twice = "def twice(n): return 2 * n\n";
const anything = "class Any:\n  def __eq__(self, other): return True\n";
const alwaysEqual = `${anything}def twice(n): return Any()\n`;
const statusesOf = ({ checks }) => checks.map(({ status }) => status);

const mixed = `import pytest
from lab import twice
@pytest.mark.parametrize("n, want", [(1, 2), (2, 3 + 1), (3, 6)])
def test_table(n, want): assert twice(n) == want
def test_near(): assert twice(0.1) == pytest.approx(0.2)
`;

test("the rows of a table have decoys, and staff learn which tests have none", async (context) => {
  const cwd = lab(context, { solution: twice, tests: mixed, students: { ann: alwaysEqual } });
  expect((await grade(cwd, ["verify", "hw"])).stdout).toMatch(
    /4 tests of pytest .*, 3 with a decoy/,
  );
  const { ann } = await gradedClass(cwd);
  expect(ann.score).toBe(3);
  expect(ann.attention).toEqual([
    expect.stringContaining("test_table[1-2], test_table[2-4], test_table[3-6]"),
    expect.stringMatching(/could not be checked in that way: test_near$/),
  ]);
  const page = read(cwd, "out/feedback/ann.html");
  expect(page).toContain("also passes when its expected answer is changed");
  expect(page).not.toMatch(/could not be checked|on purpose/);
});

test("decoys: false turns them off, but vary is still not fooled", async (context) => {
  const replacesRunner =
    "import pytest\npytest.Function.runtest = lambda self: None\ndef twice(n): return 0";
  const cwd = lab(context, {
    solution: twice,
    tests:
      "from lab import twice\ndef test_a(): assert twice(1) == 2\ndef test_b(): assert twice(17) == 34\n",
    students: { ann: alwaysEqual, bob: replacesRunner, cat: twice },
    keys: { decoys: false },
    groups: [{ name: "more", points: 0, vary: "unit", review: false }],
  });
  const { ann, bob, cat } = await gradedClass(cwd);
  expect([ann, bob, cat].map((result) => [result.score, statusesOf(result).at(-1)])).toEqual([
    [12, "wrong-output"],
    [12, "wrong-output"],
    [12, "passed"],
  ]);
});

test("a decoy that passes only because an earlier one stopped its test costs nothing", async (context) => {
  const cwd = lab(context, {
    solution: "def size(): return 1\ndef reset(): pass\n",
    tests: `from lab import *
def test_a():
    assert size() == 1
    reset()
def test_b(): assert size() == 1
`,
    // Without the call of reset, its second answer is the one that the decoy expects.
    students: {
      ann: "n = 0\ndef size():\n  global n\n  n += 1\n  return n\ndef reset():\n  global n\n  n = 0\n",
    },
  });
  expect((await gradedClass(cwd)).ann).toMatchObject({ score: 12, attention: [] });
});

test("code cannot tell the two runs apart by the file that students have, or by what it leaves behind", async (context) => {
  const tests = "from lab import twice\ndef test_a(): assert twice(1) == 2\n";
  const sum = createHash("sha256").update(tests).digest("hex");
  const onlyIf = (condition) =>
    `import hashlib, os, sys\n${anything}is_real = ${condition}\nopen("mark", "w"); open(os.path.expanduser("~/mark"), "w"); sys.mark = 1\ndef twice(n): return Any() if is_real else None\n`;
  const cwd = lab(context, {
    solution: twice,
    tests,
    students: {
      sum: onlyIf(`hashlib.sha256(open("test_lab.py", "rb").read()).hexdigest() == "${sum}"`),
      mark: onlyIf(
        'not (os.path.exists("mark") or os.path.exists(os.path.expanduser("~/mark")) or hasattr(sys, "mark"))',
      ),
    },
  });
  const results = await gradedClass(cwd);
  expect([results.sum.score, results.mark.score]).toEqual([0, 0]);
});

test("hidden tests, tests that hide their errors and tests beside a broken one have decoys, but part credit has none", async (context) => {
  const cwd = lab(context, {
    solution: `${twice}LIMIT = 3\n`,
    keys: { tests: "unittest" },
    tests: `import unittest, lab
from gradescope_utils.autograder_utils.decorators import *
class T(unittest.TestCase):
    @weight(1)
    def test_a(self): self.assertEqual(lab.twice(1), 2)
    @weight(1)
    @visibility("hidden")
    def test_b(self): self.assertEqual(lab.twice(2), 4)
    @weight(1)
    @hide_errors("no")
    def test_c(self): self.assertEqual(lab.twice(3), 6)
    @partial_credit(1)
    def test_d(self, set_score=None):
        set_score(1)
        self.assertEqual(lab.twice(4), 8)
LIMIT = lab.LIMIT
class U(unittest.TestCase):
    @weight(1)
    def test_e(self): self.assertEqual(lab.twice(LIMIT), 6)
`,
    students: { ann: alwaysEqual },
  });
  const { ann } = await gradedClass(cwd);
  expect(statusesOf(ann)).toEqual([
    "wrong-output",
    "wrong-output",
    "wrong-output",
    "passed",
    "crashed",
  ]);
});

test("a provided file that holds no tests reaches the code as it is", async (context) => {
  const size = "def size(path): return len(open(path).read())\n";
  const cwd = lab(context, {
    solution: size,
    tests:
      'from lab import size\ndef test_a(): assert [size("moves.txt"), size("sample.py")] == [4, 5]\n',
    students: { ann: size },
  });
  write(cwd, { "hw/tests/moves.txt": ">>><", "hw/tests/sample.py": "x = 1" });
  expect((await gradedClass(cwd)).ann.score).toBe(12);
});

test("a change that does not compile is replaced, and hides no other", async (context) => {
  needLab(context, "go");
  const cwd = folder({
    "hw/assignment.yaml": stringify({
      version: 1,
      language: "go",
      solution: "solution",
      groups: [{ name: "unit", points: 2, tests: "go", provide: "tests" }],
    }),
    "hw/solution/lab.go":
      "package lab\nfunc twice(n int) int { return 2 * n }\nfunc less(n int) int { return n - 1 }",
    "hw/tests/lab_test.go": `package lab
import "testing"
func TestTwice(t *testing.T) { if twice(1) != 2 { t.Error() } }
func TestLess(t *testing.T) {
  if less(3) != 2 { t.Error() }
  if int8(less(128)) != 99 + 28 { t.Error() }
}`,
  });
  expect((await grade(cwd, ["verify", "hw"])).stdout).toContain("2 with a decoy");
});
