// Cutting the tests that do not fit a student's code out of their file. A line that fails is marked with ERROR.
import { expect, test } from "vitest";
import { cutMisfits } from "../src/unit-tests/cut/cut-misfits.ts";
import { TestFile } from "../src/unit-tests/cut/test-file.ts";

async function cutFrom(path, code, missing) {
  const lines = code.split("\n");
  const marked = lines.flatMap((text, at) => (text.includes("ERROR") ? { line: at + 1 } : []));
  const misfits = missing
    ? marked.flatMap(({ line }) => missing.map((name) => ({ line, name })))
    : marked;
  const cut = cutMisfits(await TestFile.parse(path, code), misfits);
  if (cut) expect(cut.code.split("\n")).toHaveLength(lines.length);
  return cut;
}

const python = `import pytest, unittest
from calc import (add, sub as minus,  # ERROR
                  total)
TABLE = [(minus, 1)]
def helper(n): return total(n)
@pytest.fixture
def made(): return minus(1, 1)
def test_add(): assert add(1, 2) == 3, "not minus"
def test_direct():
    with pytest.raises(Exception): minus(1)
@pytest.mark.parametrize("f, n", TABLE)
def test_table(f, n): assert f(n)
def test_helper(): assert helper(1)
def test_fixture(made): assert made == 0
def test_local():
    total = add(1, 2)
    assert dict(minus=total).minus
def test_text(): assert f"{total(1)}"
def test_keyword(): assert dict(total=total)
class Plain(unittest.TestCase):
    def check(self): minus(0, 0)
    def test_add(self): add(1, 1)
    def test_checked(self): self.check()
class SetUp(unittest.TestCase):
    def setUp(self): self.zero = minus(1, 1)
    def test_add(self): add(1, 1)
class Base:
    def check(self): pass
    def test_made(self): self.make(); self.check()
class Adding(Base):
    def make(self): return add
class Taking(Base):
    def make(self): return minus
if __name__ == "__main__": print(total)
`;

test.for([
  [
    ["sub"],
    "test_direct test_table[x-1] test_fixture Plain::test_checked SetUp::test_add Taking::test_made",
  ],
  [["total"], "test_helper test_text test_keyword"],
  [
    ["add", "total"],
    "test_add test_helper test_local test_text test_keyword Plain::test_add SetUp::test_add Adding::test_made",
  ],
])("in Python, a module without %j costs %s", async ([missing, expected]) => {
  const names =
    "test_add test_direct test_table[x-1] test_helper test_fixture test_local test_text test_keyword Plain::test_add Plain::test_checked SetUp::test_add Adding::test_made Taking::test_made";
  const cut = await cutFrom("test_calc.py", python, missing);
  const isCut = (name) => cut.misfitOf({ id: ["test_calc.py", name], name });
  expect(names.split(" ").filter(isCut).join(" ")).toBe(expected);
});

test("what is left of a file of Python is still Python, on the same lines", async () => {
  const code =
    "from calc import add, sub  # ERROR\r\nclass T:\r\n    @mark(sub)\r\n    def test_a(self):\r\n        pass\r\n\r\ndef test_b(): add()\r\n";
  expect((await cutFrom("t.py", code, ["sub"])).code).toBe(
    "from calc import add, __name__ as _left_out  # ERROR\r\nclass T:\r\n    pass\r\n\r\n\r\n\r\ndef test_b(): add()\r\n",
  );
});

test.for([
  ["import stack  # ERROR\nimport a.b as queue", ["test_stack"]],
  ["import queue\nstack = queue.Stack()  # ERROR", ["test_stack"]],
  ["import stack\nimport queue.fast  # ERROR", ["test_queue"]],
  ["from stack import *  # ERROR", undefined],
  ["import stack\nstack.reset()  # ERROR", undefined],
])("in Python, %j costs %j", async ([top, expected]) => {
  const cut = await cutFrom(
    "t.py",
    `${top}\ndef test_stack(): stack.x\ndef test_queue(): queue.x\n`,
  );
  const isCut = (name) => cut.misfitOf({ id: ["t.py", name], name });
  expect(cut && ["test_stack", "test_queue"].filter(isCut)).toEqual(expected);
});

const java = `package p;
import static p.Calc.mul; // import
class CalcTest {
  Queue queue = new Queue(); // field
  int sub(int n) { return Calc.sub(n, 1); } // helper
  static int[] rows() { return Calc.rows(); } // rows
  @Test void add() { int queue = Calc.add(1, 2); } // add
  @Test void both() { Calc.add(1, 2); Calc.sub(1, 2); }
  @Test void helped() { this.sub(1); }
  @Test void imported() { mul(1, 2); }
  @Test void queued() { queue.pop(); }
  @ParameterizedTest @MethodSource("rows") void table(int n) {}
  @Nested class Inner {
    @AfterEach void verify() { assertTrue(Calc.isClean()); } // hook
    @Test void add() {}
  }
}`;

test.for([
  ["add", "CalcTest.add"],
  ["helper", "CalcTest.helped"],
  ["import", "CalcTest.imported"],
  ["field", "CalcTest.queued"],
  ["rows", "CalcTest.table"],
  ["hook", "CalcTest$Inner.add"],
])("in Java, an error in the %s costs %s", async ([place, expected]) => {
  const cut = await cutFrom("CalcTest.java", java.replace(`// ${place}\n`, "// ERROR\n"));
  const own = ["add", "both", "helped", "imported", "queued", "table"].map(
    (name) => `CalcTest.${name}`,
  );
  const isCut = (name) => {
    const [className, method] = name.split(".");
    return cut.misfitOf({ id: [], name: "shown", class: `p.${className}`, method });
  };
  expect([...own, "CalcTest$Inner.add"].filter(isCut)).toEqual([expected]);
});

const cpp = `#include "calc.h" // include
#define TWICE(x) { \\
  x; x
using calc::mul; // using
namespace {
int helper(int n) { return sub(n, 1); } // helper
}
class Fixture : public ::testing::Test {
  void SetUp() override { stack.clear(); } // fixture
};
TEST(Calc, helper) { EXPECT_THROW({ add('}', 1'000); }, E); /* } */ } // macro
TEST(Calc, helped) { EXPECT_EQ(helper(1), R"(a } b)"); }
#if defined(MORE)
TEST(Calc, imported) { mul(1, 2); s.helper(); }
#endif
TEST_F(Fixture, empty) {}
TEST_CASE("operator*", "[a]") { SECTION("}") { a * b; } } // title
TEST_CASE("operator*=") { a *= b; }
int main() { return run(); } // main
`;

test.for([
  ["macro", ["Calc.helper"]],
  ["helper", ["Calc.helped"]],
  ["using", ["Calc.imported"]],
  ["fixture", ["Rows/Fixture.empty/0"]],
  ["title", ["operator*"]],
  ["include", undefined],
  ["main", undefined],
])("in C++, an error in the %s costs %j", async ([place, expected]) => {
  const cut = await cutFrom("calc_test.cpp", cpp.replace(`// ${place}\n`, "// ERROR\n"));
  const names = [
    "Calc.helper",
    "Calc.helped",
    "Calc.imported",
    "Rows/Fixture.empty/0",
    "operator*",
    "operator*=",
  ];
  const isCut = (name) => cut.misfitOf({ id: ["calc_test.cpp", name], name });
  expect(cut && names.filter(isCut)).toEqual(expected);
  if (cut) expect(cut.code).toMatch(/#if defined\(MORE\)\n.*\n#endif/);
});
