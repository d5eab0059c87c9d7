// The ways that unittest's documentation gives to declare, name, parameterise, skip, set up and tear down a test.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

const calc = (atZero) => ({ "calc.py": `def half(n): return n // 2 if n else ${atZero}\n` });

const row = (path, code, runs, fails) => [
  path,
  `import sys, unittest\nfrom calc import half\ndef check(): assert half(0) == 0\n${code}\n`,
  runs,
  fails,
];
const classWith = (more = "", name = "Halves") => `class ${name}(unittest.TestCase):
    def test_four(self): self.assertEqual(half(4), 2)
    ${more}
`;
const pair = classWith("def test_zero(self): check()");

const rows = [
  row("test_methods.py", pair, 2, 1),
  row("checks.py", pair, 2, 1),
  row("test-hyphen.py", pair, 2, 1),
  row("public/test_twin.py", classWith("", "Public"), 1, 0),
  row("private/test_twin.py", pair, 2, 1),
  row("package/test_package.py", `from . import four\n${pair}`, 2, 1),
  row("package/inner/test_inner.py", pair, 2, 1),
  row(
    "cases/test_inherited.py",
    "import base\nclass Child(base.Mixin, unittest.TestCase): pass",
    1,
    1,
  ),
  row("cases/test_imported.py", "from shared import Shared", 1, 1),
  row(
    "cases/test_kinds.py",
    `class Single(unittest.TestCase):
    def runTest(self): check()
class Waits(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self): self.zero = 0
    async def test_async(self): self.assertEqual(half(self.zero), 0)
class Told(unittest.TestCase):
    def test_described(self):
        """Halves zero (exactly) ... ok"""
        check()
    def test_parts(self):
        for n in (0, 2, 4):
            with self.subTest(n=n): self.assertEqual(half(n), n // 2)
    def test_prints(self):
        print(half(4))
        print("ok", file=sys.stderr)
        self.assertEqual(sys.stdout.getvalue(), "2\\n")
for n in (0, 2):
    setattr(Told, f"test row {n}", lambda self, n=n: self.assertEqual(half(n), n // 2))`,
    7,
    5,
  ),
  row(
    "cases/test_loading.py",
    `import doctest
${pair}
def example():
    """
    >>> half(0)
    0
    """
def load_tests(loader, tests, pattern):
    made = [unittest.FunctionTestCase(check), doctest.DocTestSuite(sys.modules[__name__]), doctest.DocFileSuite("guide.txt")]
    return unittest.TestSuite([Halves("test_four"), *made])`,
    4,
    2,
  ),
  row(
    "cases/test_skips.py",
    `${classWith(`@unittest.skip("later")
    def test_marked(self): pass
    @unittest.skipUnless(False, "never")
    def test_condition(self): pass
    def test_called(self): self.skipTest("no")
    @unittest.expectedFailure
    def test_expected(self): self.fail()`)}
@unittest.skip("whole class")
class Off(unittest.TestCase):
    def test_in_class(self): pass
class Late(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest("no")
    def test_after_fixture(self): pass`,
    1,
    0,
  ),
  row("cases/test_off.py", `raise unittest.SkipTest("all of it")\n${pair}`, 0, 0),
  row(
    "cases/test_fixtures.py",
    [
      classWith("def setUp(self): check()", "Before"),
      classWith("def tearDown(self): check()", "After"),
      classWith("def setUp(self): self.addCleanup(check)", "Cleanup"),
      classWith("tearDownClass = classmethod(lambda cls: check())", "AfterClass"),
      classWith("setUpClass = classmethod(lambda cls: cls.addClassCleanup(check))", "ClassCleanup"),
      classWith("", "Untouched"),
    ].join(""),
    6,
    5,
  ),
  row("cases/test_after_module.py", `tearDownModule = check\n${classWith()}`, 1, 1),
  row(
    "cases/test_module_cleanup.py",
    `def setUpModule(): unittest.addModuleCleanup(check)\n${classWith()}`,
    1,
    1,
  ),
];

test("unittest's driver agrees with its plain command", async (context) => {
  needLab(context, "unittest");
  await expectAgreement({
    language: "python",
    tests: "unittest",
    solution: { ...calc(0), "test_own.py": row("", classWith("test_own = 1 / 0"))[1] },
    wrong: calc(7),
    rows,
    others: {
      "package/__init__.py": "four = 4\n",
      "package/inner/__init__.py": "",
      "cases/base.py":
        "import calc\nclass Mixin:\n    test_zero = lambda self: self.assertEqual(calc.half(0), 0)\n",
      "cases/shared.py":
        "import base, unittest\nShared = type('Shared', (base.Mixin, unittest.TestCase), {})\n",
      "cases/guide.txt": ">>> from calc import half\n>>> half(4)\n2\n",
      "script.py": "raise SystemExit(input())\n",
    },
    skipped: ["marked", "condition", "called", "expected", "in_class", "after_fixture", "test_off"],
  });
});
