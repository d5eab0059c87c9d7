// The ways that pytest's documentation gives to declare, name, parameterise, skip, set up and tear down a test.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

const calc = (atZero) => ({
  "calc.py": `def half(n):
    """
    >>> half(0)
    0
    """
    return n // 2 if n else ${atZero}
`,
  "test_own.py": "def test_own(): assert False\n",
});

const row = (path, code, runs, fails) => [
  path,
  `import pytest\nfrom calc import *\n${code}\n`,
  runs,
  fails,
];
const pair = "def test_zero(): assert half(0) == 0\ndef test_four(): assert half(4) == 2";
const program = {
  language: "python",
  tests: "pytest",
  solution: calc(0),
  wrong: calc(7),
};

const rows = [
  row("test_functions.py", pair, 2, 1),
  row("suffix_test.py", pair, 2, 1),
  row("checks.py", pair, 2, 1),
  row("deep/er/test_folder.py", pair, 2, 1),
  row("package/test_package.py", `from . import zero\n${pair.replace("(0)", "(zero)")}`, 2, 1),
  row(".course/test_dotted.py", pair, 2, 1),
  row(
    "test_assigned.py",
    "test_lambda = lambda: None\nglobals()['test_made'] = lambda: 1 / (7 - half(0)) and None",
    2,
    1,
  ),
  row(
    "test_classes.py",
    `class Base:
    def test_zero(self): assert half(0) == 0
class TestChild(Base):
    @staticmethod
    def test_static(): pass
    class TestNested:
        def test_inner(self): assert half(0) == 0
class TestOff(Base):
    __test__ = False`,
    3,
    2,
  ),
  row(
    "test_tables.py",
    `import random
@pytest.mark.parametrize("a", [0, 2])
@pytest.mark.parametrize("b", ["x::y", "é [z]", "<&>"])
def test_stacked(a, b): assert half(a) == a // 2
@pytest.mark.parametrize("n", [pytest.param(0, id="same"), pytest.param(2, id="same")])
def test_same_id(n): assert half(n) == n // 2
@pytest.mark.parametrize("n", [random.randrange(2, 10**9)])
def test_by_chance(n): assert half(n) == n // 2
@pytest.fixture(params=[0, 4], ids=["none", "four"])
def number(request): return request.param
def test_fixture(number): assert half(number) == number // 2
@pytest.mark.parametrize("number", [6], indirect=True)
def test_indirect(number): assert half(number) == 3
def pytest_generate_tests(metafunc):
    if "made" in metafunc.fixturenames: metafunc.parametrize("made", [0, 8])
def test_generated(made): assert half(made) == made // 2`,
    14,
    6,
  ),
  row(
    "test_skips.py",
    `@pytest.mark.skip(reason="later")
def test_marked(): pass
@pytest.mark.skipif("True", reason="never")
def test_condition(): pass
def test_called(): pytest.skip("no")
@pytest.mark.xfail
def test_expected(): assert False
@pytest.mark.xfail
def test_unexpected(): pass
@pytest.mark.parametrize("n", [])
def test_empty(n): pass
@pytest.mark.parametrize("n", [0, pytest.param(1, marks=pytest.mark.skip)])
def test_row(n): assert half(n) == 0`,
    2,
    1,
  ),
  row("test_off.py", `pytest.skip("all of it", allow_module_level=True)\n${pair}`, 0, 0),
  row(
    "test_fixtures.py",
    `@pytest.fixture
def before(): assert half(0) == 0
@pytest.fixture
def after():
    yield
    assert half(0) == 0
def test_before(before): pass
@pytest.mark.usefixtures("after")
def test_after(): pass
def test_finalizer(request): request.addfinalizer(lambda: 1 / (7 - half(0)))
def test_shared(shared): assert shared == 4
def test_built_in(capsys, tmp_path, monkeypatch, cache, record_property, caplog):
    print(half(4))
    assert capsys.readouterr().out == "2\\n"
def test_raises():
    with pytest.raises(ZeroDivisionError): 1 / half(0)`,
    6,
    4,
  ),
  row(
    "test_xunit.py",
    `seen = []
def setup_module(): seen.append("module")
def setup_function(): seen.append("function")
def test_order(): assert seen == ["module", "function"]
class TestClass:
    @classmethod
    def setup_class(cls): assert half(0) == 0
    def setup_method(self): self.four = 4
    def test_one(self): assert self.four == 4
    def test_two(self): pass`,
    3,
    2,
  ),
  row(
    "test_unittest.py",
    `import unittest
class Halves(unittest.TestCase):
    def test_four(self): self.assertEqual(half(4), 2)
    def test_zero(self): self.assertEqual(half(0), 0)`,
    2,
    1,
  ),
  ["test_examples.txt", ">>> from calc import half\n>>> half(0)\n0\n", 1, 1],
  ["zero.case", "0 0", 1, 1],
];

const conftest = `import calc, pytest
@pytest.fixture(scope="session")
def shared(): return 4
collect_ignore = ["test_ignored.py"]
class Case(pytest.Item):
    def runtest(self):
        n, wanted = map(int, self.path.read_text().split())
        assert calc.half(n) == wanted
class CaseFile(pytest.File):
    def collect(self): yield Case.from_parent(self, name="case")
def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".case": return CaseFile.from_parent(parent, path=file_path)
`;

test("pytest's driver agrees with its plain command", async (context) => {
  needLab(context, "pytest");
  await expectAgreement({
    ...program,
    rows,
    others: {
      "conftest.py": conftest,
      "package/__init__.py": "zero = 0\n",
      "test_ignored.py": "def test_ignored(): assert False\n",
      "script.py": "raise SystemExit(input())\n",
    },
    skipped: [
      "marked",
      "condition",
      "called",
      "test_expected",
      "empty",
      "row[1]",
      "test_off",
      "ignored",
    ],
  });
});

test("both take the instructor's settings, less those that let one test cost another", async (context) => {
  needLab(context, "pytest");
  const settings = `[tool.pytest.ini_options]
addopts = "-x -W error -m 'not slow' --doctest-modules --doctest-glob=*.rst --strict-markers"
testpaths = ["graded"]
python_files = ["check_*.py"]
python_functions = ["should_*"]
doctest_optionflags = ["ELLIPSIS"]
markers = ["slow"]
xfail_strict = true
[tool.tasks]
fast = "pytest -n 2"
`;
  await expectAgreement({
    ...program,
    others: { "pyproject.toml": settings },
    rows: [
      row("graded/check_names.py", `${pair}\n${pair.replaceAll("test_", "should_")}`, 2, 1),
      row("graded/check_marks.py", "@pytest.mark.slow\ndef should_wait(): pass", 0, 0),
      row(
        "graded/check_warnings.py",
        "import warnings\ndef should_be_quiet():\n    if half(0): warnings.warn('old')",
        1,
        1,
      ),
      row("graded/helper.py", "def f():\n    '''\n    >>> half(0)\n    0\n    '''", 1, 1),
      ["graded/guide.rst", ">>> import calc\n>>> [calc.half(4), 5, 6]\n[2, ...]\n", 1, 0],
      row("drafts/test_draft.py", pair, 0, 0),
    ],
    skipped: ["should_wait", "drafts/test_draft.py"],
  });
});
