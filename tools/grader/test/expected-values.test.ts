// Which values of a test file get changed for its decoys. In each sample, «a→b» marks a change, and nothing else may change.
import { fileEntry, filesOf } from "@goldleaf/base";
import { describe, expect, test } from "vitest";
import { changedFiles } from "../src/unit-tests/decoys/decoy.ts";
import { findChanges } from "../src/unit-tests/decoys/find-changes.ts";

const solution = new Map([
  [
    "solution.py",
    Buffer.from(
      "class Point: pass\nclass Color(Enum): pass\nclass Stack: pass\ndef split(): pass\ndef equal(): pass",
    ),
  ],
]);

async function decoyOf(path, text) {
  const tree = new Map([[path, fileEntry(text)]]);
  const options = await findChanges(filesOf(tree), [path], solution);
  const changes = options.map(([best]) => best);
  return `${filesOf(changedFiles(tree, changes)).get(path) ?? text}`;
}

/** `around` puts a sample into a test, unless the sample is a whole file. */
function samples(path, around, table) {
  test.for(Object.entries(table))("%s", async ([, sample]) => {
    const text = sample.startsWith("\n") ? sample : around(sample);
    const version = (side) => text.replace(/«([^«»]*)→([^«»]*)»/g, side);
    expect(await decoyOf(path, version("$1"))).toBe(version("$2"));
  });
}

const inPython = (body) => `def test_it(self):\n${body.replace(/^/gm, "    ")}\n`;

describe("Python changes", () => {
  samples("test_a.py", inPython, {
    "the expected side, wherever it is": "assert «6→7» == f(123)",
    "the last assertion": "assert f(1) == 2\nself.assertEqual(f(2), «3→4», 'message 1')",
    "the last item of a list": "assert f([1]) == [(1, 'a'), (2, «'b'→'c'»)]",
    "a value of a dictionary, and not its key": "assert f() == {'a': «1→2»}",
    "an empty list": "assert f() == «[]→[0]»",
    "an empty string": "assert f() == «''→'x'»",
    None: "assert f() is «None→0»",
    "a large number by more than rounding":
      "assert f() == «10000000000000000000→7500000000000000000»",
    "a float": "assert f() == -«2.0→3.0»",
    "a letter that is no escape": 'assert f() == «r"\\n\\x41 b"→r"\\n\\x41 c"»',
    "all the fields of an object": "assert f(1) == Point(«1→2», y=«1→3»)",
    "the plain side, and not the object": "assert Point(1, 2) == «'1,2'→'2,2'»",
    "a member of an enum": "assert f(Color.BLUE) == Color.«RED→BLUE»",
    "a variable that is used only there": "want = [«1→2»]\nassert f(1) == want, f'not {want}'",
    "the last value of a variable":
      "want = 1\nassert f(want) == want\nwant = «2→3»\nassert f(1) == want",
    "lines that are joined": "assert f() == '\\n'.join(['a', «'b'→'c'»])",
    "a truth, if there is no value": "self.assertFalse(«f(1)→(not f(1))»)",
    "a value before a truth": "assert f(1) == «1→2»\nassert g()",
    "each row of a loop":
      "for a, b in [(1, «2→3»), (3, «4→5»)]:\n  with self.subTest(b=b):\n    assert f(a) == b",
    "each row of zipped lists": "for a, b in zip([1, 2], [«3→4», «4→5»]):\n  assert f(a) == b",
    "each row of a dictionary": "for a, b in {1: «2→3»}.items():\n  assert f(a) == b",
    "under a condition on the row":
      "for a, b, c in [(1, «2→3», True)]:\n  if c:\n    assert f(a) == b",
    "in a loop of fixed length": "for i in range(3):\n  assert f(i) == «0→1»",
    "in a try that fails": "try:\n  assert f() == «1→2»\nexcept E:\n  self.fail()",
    "an if that fails": "if f() != «1→2»:\n  raise AssertionError('1')",
    "a table of parameters": `
ROWS = [(1, «2→3»), pytest.param(2, «4→5», id="two")]
@pytest.mark.parametrize("given, want", ROWS)
def test_it(want, given):
    assert f(given) == want`,
    "rows with names": `
@pytest.mark.parametrize("row", [{"in": 1, "out": «2→3»}])
def test_it(row):
    assert f(row["in"]) == row["out"]`,
    "the arguments of a helper": `
class T(TestCase):
    def check(self, given, want): self.assertEqual(f(given), want)
    def test_a(self): self.check(1, «2→3»)
    def test_b(self): self.check(want=«5→6», given=4)`,
    "a value from the set-up": `
class T(TestCase):
    def setUp(self):
        self.want = «3→4»
        self.assertEqual(g(), 1)
    def test_a(self): self.assertEqual(f(), self.want)`,
  });
});

describe("Python leaves alone", () => {
  samples("test_a.py", inPython, {
    "a value that is also an input": "xs = [1, 2]\nassert f(xs) == xs",
    "one that becomes an input under another name": "a = 1\nb = [a]\nassert f(b[0]) == a",
    "one within a formatted input": "a = 1\nassert f(f'{a}') == a",
    "a list that the code fills": "out = []\nf(out.append)\nassert out == g()",
    "an object that is then used": "s = Stack([1])\ns.push(2)\nassert s == g()",
    "a count": "n = 0\nn += f()\nassert n == g()",
    "the arguments of two calls": "assert Solve(3) == Reference(3)",
    "a separator": "assert ' '.join(f()) == g()",
    "a factor": "assert f() * 2 == g()",
    "an object with a computed field": "assert Point(f(), 2) == g()",
    "an inequality": "assert f() != 1\nself.assertNotEqual(f(), 1)\nassert f() < 3",
    "a tolerance":
      "assert f() == pytest.approx(1.5)\nself.assertAlmostEqual(f(), 1)\nassert math.isclose(f(), 1)",
    "a choice of answers":
      "assert f() == 1 or f() == 2\nassert f() in (1, 2)\nassert not g() or f() == 1",
    "a table that the answer looks into": "T = {'a': 1, 'b': 1}\nassert T[f()] == g()",
    "an assertion under a condition": "if f():\n  assert g() == 1",
    "one after a return": "if not f():\n  return\nassert g() == 1",
    "one in a loop over the answer": "for x in f():\n  assert x == 1",
    "one in a loop over a list that the code fills":
      "xs = [0]\nf(xs)\nfor x in xs:\n  assert g(x) == 1",
    "one in a loop as long as the answer": "for i in range(len(f())):\n  assert g(i) == 1",
    "one in a loop over zipped answers": "for a, b in zip(f(), [1]):\n  assert a == b",
    "one in a loop that may end early":
      "for a, b in [(1, 2), (3, 4)]:\n  assert f(a) == b\n  if g(): break",
    "one under a condition that the code can change":
      "xs = [0]\nf(xs)\nif xs:\n  assert g() == 1\nif xs[0] == 1:\n  assert g() == 1",
    "the arguments of a student's function with a standard name":
      "assert g() == split('a,b', ',')\nequal(f(), 1)",
    "one in a while": "while f():\n  assert g() == 1",
    "one in a handler": "try:\n  f()\nexcept E as e:\n  assert str(e) == 'a'",
    "one whose errors are swallowed": "try:\n  assert f() == 1\nexcept E:\n  pass",
    "one in a block that must raise": "with pytest.raises(E):\n  assert f() == 1\n  g()",
    "one in a callback":
      "def seen(x):\n  assert x == 1\nf(seen)\nf(lambda x: self.assertEqual(x, 1))",
    "a value that the answer chooses": "want = 1\nif f():\n  want = h()\nassert g() == want",
    "a method that the code may call": `
class Spy:
    def write(self, text): assert text == "a"`,
    "a helper that is not always called": `
def check(x): assert x == 1
def test_it():
    if f(): check(g())`,
    "a matcher of the tests' own": `
class Near:
    def __eq__(self, other): return abs(self.x - other) < 5
def test_it(): assert f() == Near(3)`,
    "an assertion of the tests' own": `
class T(TestCase):
    def assertEqual(self, a, b): assert abs(a - b) < 5
    def test_it(self): self.assertEqual(f(), 3)`,
    "a table that goes to a fixture": `
@pytest.mark.parametrize("n", [1], indirect=True)
def test_it(n): assert f() == n`,
    "a constant that is an input under its class's name": `
class T(TestCase):
    N = 3
    def test_it(self): self.assertEqual(f(T.N), self.N)`,
  });
});

describe("Java", () => {
  const inJava = (body) =>
    `import org.junit.jupiter.api.*;\nclass T { @Test void it() { ${body} } }`;
  samples("T.java", inJava, {
    "a number with a message": 'assertEquals(«5L→6L», f(4), "f(4)");',
    "an object": "Assertions.assertEquals(new Point(«1→2», «2→4»), new Point(0, 0).plus(1));",
    "an array": "int[] want = {1, «2→3»}; assertArrayEquals(want, f(new int[] {2, 1}));",
    "a list": "assertThat(f()).isEqualTo(List.of(«'a'→'b'»));",
    "all the items": 'assertThat(f()).as("x").containsExactly(1, «2→3»);',
    "an error's message":
      'assertThatExceptionOfType(E.class).isThrownBy(() -> f(1)).withMessage(«"no"→"oo"»);',
    "a matcher": "assertThat(f(), is(equalTo(«1→2»)));",
    equals: 'assertTrue(f().equals(«"a"→"b"»));',
    "a truth": "assertThat(«f(1)→!(f(1))»).isTrue();",
    "within assertAll": "assertAll(() -> assertEquals(«1→2», f()));",
    "rows of an array":
      "int[][] rows = {{1, «2→3»}}; for (int i = 0; i < rows.length; i++) assertEquals(rows[i][1], f(rows[i][0]));",
    "no tolerance":
      "assertEquals(1.0, f(), 0.1); assertThat(f()).isEqualTo(1.0, within(0.1)); assertThat(f()).usingComparator(c).isEqualTo(1);",
    "no callback of an object called it": "it.forEachRemaining(x -> assertEquals(1, x));",
    "no callback": "f().forEach(x -> assertEquals(1, x));",
    "JUnit 4's message": `
class T { @Test public void it() { assertEquals("f", «1→2», f()); } }`,
    "no test that may end with an error": `
class T { @Test(expected = E.class) public void it() { assertEquals(1, f()); g(); } }`,
    "a table of cells": `
class T { @ParameterizedTest @CsvSource({"1, «2→3»", "'a,b',«-3→-4»", "x, «true→false»", "y, «0BB8→1BB8»"}) void it(String a, int b) { assertEquals(b, f(a)); } }`,
    "a table in a block of text": `
class T { @ParameterizedTest @CsvSource(textBlock = """
  1, «one→pne»
  2, «two→uwo»
  """) void it(int a, String b) { assertEquals(b, f(a)); } }`,
    "a table from a method": `
class T { static Stream<Arguments> rows() { return Stream.of(Arguments.of(1, «2→3»), arguments(3, «4→5»)); }
  @ParameterizedTest @MethodSource("rows") void it(int a, int b) { assertEquals(b, f(a)); } }`,
  });
});

describe("C++", () => {
  samples("a_test.cpp", (body) => `TEST(A, b) { ${body} }`, {
    "a number, with a message": "int want = «3u→4u»; EXPECT_EQ(f(2), want) << want;",
    "a vector": "const std::vector<int> want{1, «2→3»}; ASSERT_EQ(want, f());",
    "the variable that the code has not worked on":
      "std::vector<int> left{1};\n  grow(left);\n  std::vector<int> want{1, «2→3»};\n  EXPECT_EQ(want, left);",
    "no value that a call is given": "int n = 1; push(n); EXPECT_EQ(top(), n);",
    "a raw string": 'EXPECT_STREQ(f(), «R"(ab)"→R"(bb)"»);',
    "a matcher": "EXPECT_THAT(f(), ElementsAre(1, «2→3»));",
    "a truth": "EXPECT_FALSE(«s.empty()→!(s.empty())»);",
    "rows of a struct":
      "struct Row { int in, out; }; Row rows[] = {{1, «2→3»}}; for (const auto& r : rows) EXPECT_EQ(f(r.in), r.out);",
    "no tolerance":
      "EXPECT_NEAR(f(), 1, 2); EXPECT_DOUBLE_EQ(f(), 1.0); REQUIRE(f() == Approx(1.0));",
    "nothing under a condition that the code sets":
      "bool found = false; get(3, found); if (found) EXPECT_EQ(f(), 1);",
    "no variable that the code sets": "int n = 0; f(n); EXPECT_EQ(n, g());",
    "no value that makes an object": "std::vector<int> v{1}; Stack s(v); EXPECT_EQ(s.items(), v);",
    "a table of parameters": `
TEST_P(S, a) { auto [in, out] = GetParam(); EXPECT_EQ(f(in), out); }
INSTANTIATE_TEST_SUITE_P(All, S, testing::Values(std::make_pair(1, «2→3»), std::make_pair(3, «4→5»)));`,
    "a table of tuples": `
TEST_P(S, a) { EXPECT_EQ(f(std::get<0>(GetParam())), std::get<1>(GetParam())); }
INSTANTIATE_TEST_SUITE_P(All, S, Values(std::make_tuple(1, «2→3»)));`,
    "Catch2's sections": `
TEST_CASE("a (b)", "[c]") { SECTION("d") { REQUIRE(f(1) == std::vector<int>{«1→2»}); } }
TEST_CASE("e") { auto [in, out] = GENERATE(table<int, int>({{1, «2→3»}})); CHECK(f(in) == out); }
TEST_CASE("may fail", "[!mayfail]") { CHECK(f() == 1); }`,
  });
});

describe("JavaScript", () => {
  samples("a.test.js", (body) => `describe("a", () => { it("b", async () => { ${body} }); });`, {
    "an object": "const want = { a: [«1→2»] }; expect(f(1)).toEqual(want);",
    "node's assert": "assert.deepStrictEqual(f(1), [«`a`→`b`»], 'message');",
    "a whole error": "expect(() => f(1)).toThrow(new Error(«'no'→'oo'»));",
    "a promise": "await expect(f()).resolves.toBe(«true→false»);",
    "rows of forEach": "[[1, «2→3»]].forEach(([a, b]) => expect(f(a)).toBe(b));",
    "nothing loose":
      "expect(f()).not.toBe(1); expect(f).toThrow('a'); expect(f()).toMatchObject({ a: 1 }); expect(f()).toBeCloseTo(1);",
    "no promise that nobody awaits":
      "expect(f()).resolves.toBe(1); f().then((x) => expect(x).toBe(1));",
    "no variable that a callback sets":
      "let seen = 0; f(() => { seen = 1; }); expect(seen).toBe(g());",
    "no object with a spread": "expect(f()).toEqual({ a: 1, ...g() });",
    tables: `
test.each([[1, «2→3»]])("%i gives %i", (a, b) => { expect(f(a)).toBe(b); });
test.each([{ a: 1, want: «2→3» }])("$a", ({ a, want }) => expect(f(a)).toBe(want));
test.each\`a | want
\${1} | \${«2→3»}\`("$a", ({ a, want }) => expect(f(a)).toBe(want));
for (const [a, b] of [[1, «2→3»]]) test(\`\${a} gives \${b}\`, () => assert.equal(f(a), b));`,
  });
});

describe("Rust", () => {
  samples("a.rs", (body) => `#[test]\nfn it() { ${body} }`, {
    "a byte that stays a byte": "assert_eq!(f(1), «255u8→191u8»);",
    "a vector of strings":
      'let want = vec![«"a"→"b"».to_string()]; assert_eq!(f("a"), want, "{want:?}");',
    "an option": "assert_eq!(Some(«1→2»), f(1));",
    "a struct": "assert_eq!(f(), Point { x: «1→2», y: «1→3» });",
    "a truth": "assert!(!«f(1)→!(f(1))»);",
    rows: "for &(a, b) in [(1, «2→3»)].iter() { assert_eq!(f(a), b); }",
    "no input beside None": "assert_eq!(Point::new(1, 2), None);",
    "no formatted input": 'let n = 1; assert_eq!(f(&format!("{n}")), n);',
    "no input within another macro": "let n = 1; assert_eq!(f(list![n]), n);",
    "no match": "if let Some(x) = f() { assert_eq!(x, 1); }",
    "no test that must panic": `
#[test]
#[should_panic]
fn it() { assert_eq!(f(), 1); g(); }`,
  });
});

describe("Go", () => {
  samples("a_test.go", (body) => `package a\nfunc TestIt(t *testing.T) {\n${body}\n}\n`, {
    "a comparison": 'if got := f(1); got != «2→3» {\nt.Errorf("got %d, want 2", got)\n}',
    "one after a check of the error":
      "got, err := f()\nif err != nil {\nt.Fatal(err)\nreturn\n}\nwant := []int{«1→2»}\nif !reflect.DeepEqual(got, want) {\nt.Error(want)\n}",
    "one of several": "if got, ok := f(); !ok || got.x != «1→2» {\nt.Fail()\n}",
    "rows with names and without": `
package a
var rows = []struct{ name string; in, want int; fails bool }{{name: "a", in: 1, want: «2→3»}, {"b", 3, «4→5», false}}
func TestIt(t *testing.T) {
  for _, row := range rows {
    t.Run(row.name, func(t *testing.T) {
      got, ok := f(row.in)
      switch {
      case row.fails:
        if «ok→!(ok)» { t.Fatal() }
      case !ok:
        t.Fatal()
      case got != row.want:
        t.Fatalf("want %d", row.want)
      }
    })
  }
}`,
    "a row that holds a function":
      "for _, row := range []Row{{fn: f, want: «1→2»}} {\nif row.fn() != row.want {\nt.Fail()\n}\n}",
    "no choice of answers": "if got := f(); got != 1 && got != 2 {\nt.Fail()\n}",
    "no comparison that only logs": "if f() != 1 {\nt.Log()\n}",
    "no object of the student's": "p := Point{x: 1}\np.Move()\nif p.x != g() {\nt.Fail()\n}",
    "nothing in a loop whose length the code sets":
      "n := 0\npad(&n)\nfor i := 0; i < n; i++ {\nif f(i) != 1 {\nt.Fail()\n}\n}",
    "nothing after a recover": "defer func() { recover() }()\nif f() != 1 {\nt.Fail()\n}",
  });
});

describe("doctest", () => {
  samples("a.txt", (text) => text, {
    "the last output": ">>> f(1)\n2\n>>> f(\n... 2)\n«[3,\n 4]→[4,\n 4]»\n>>> x = 1\n\nThe end.\n",
    "no wildcard and no error":
      ">>> f(1) # doctest: +ELLIPSIS\n1...\n>>> f(2)\nTraceback (most recent call last):\nE\n",
  });
});

test("a provided module that students may import is not changed", async () => {
  const given = new Map([
    ["species.py", Buffer.from("LEGS = 4")],
    ["test_a.py", Buffer.from("def test_it(): assert legs() == LEGS")],
  ]);
  expect(await findChanges(given, ["test_a.py"], solution)).toEqual([]);
});
