// Cutting the tests that do not fit a student's code out of their file. A line that fails is marked with ERROR.
import { expect, test } from "vitest";
import { cutMisfits } from "../src/unit-tests/cut/cut-misfits.ts";
import { TestFile } from "../src/unit-tests/cut/test-file.ts";

async function cutFrom(path, code) {
  const lines = code.split("\n");
  const misfits = lines.flatMap((text, at) => (text.includes("ERROR") ? { line: at + 1 } : []));
  const cut = cutMisfits(await TestFile.parse(path, code), misfits);
  if (cut) expect(cut.code.split("\n")).toHaveLength(lines.length);
  return cut;
}

const python = `import pytest, unittest
from calc import add, Stack
made = Stack()  # made
total = add(1)  # total
TABLE = [(made, 1)]
def helper(n): return total + n
def test_add(): assert add(1, 2) == 3, "not made"
def test_direct():
    with pytest.raises(Exception): made.pop()
@pytest.mark.parametrize("s, n", TABLE)
def test_table(s, n): assert s
def test_helper(): assert helper(1)
def test_local():
    total = add(1, 2)
    assert dict(made=total).made
def test_text(): assert f"{total}"
def test_keyword(): assert dict(total=total)
class Plain:
    def check(self): made.pop()
    def test_add(self): add(1, 1)
    def test_checked(self): self.check()
class SetUp(unittest.TestCase):
    def setUp(self): made.clear()
    def test_add(self): add(1, 1)
class Base:
    impl = list
    def test_empty(self): assert not self.impl
class Derived(Base):
    impl = made
    def test_own(self): self.impl.pop()
if __name__ == "__main__": print(total)
`;

test.for([
  ["made", "test_direct test_table[x-1] Plain::test_checked SetUp::test_add Derived::test_empty"],
  ["total", "test_helper test_text test_keyword"],
])("in Python, an error where %s is set costs %s", async ([place, expected]) => {
  const names =
    "test_add test_direct test_table[x-1] test_helper test_local test_text test_keyword Plain::test_add Plain::test_checked SetUp::test_add Base::test_empty Derived::test_empty";
  const cut = await cutFrom("test_calc.py", python.replace(`# ${place}\n`, "# ERROR\n"));
  const isCut = (name) => cut.misfitOf({ id: ["test_calc.py", name], name });
  expect(names.split(" ").filter(isCut).join(" ")).toBe(expected);
});

test("what is left of a file of Python is still Python, on the same lines", async () => {
  const code =
    "import sub  # ERROR\r\nclass T:\r\n    @mark(sub)\r\n    def test_a(self):\r\n        pass\r\n\r\ndef test_b(): add()\r\n";
  expect((await cutFrom("t.py", code)).code).toBe(
    "pass  # ERROR\r\nclass T:\r\n    pass\r\n\r\n\r\n\r\ndef test_b(): add()\r\n",
  );
});

test("in Java, a method that overrides another takes its class along", async () => {
  const code =
    "class QueueTest extends StackTest {\n Box make() { return new Queue(); } // ERROR\n}";
  const cut = await cutFrom("QueueTest.java", code);
  expect(cut.misfitOf({ id: [], name: "empty", class: "QueueTest", method: "empty" })).toEqual({
    line: 2,
  });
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
