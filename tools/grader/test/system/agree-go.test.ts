import { beforeEach, expect, test } from "vitest";
import { folder, graded } from "../helpers.ts";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

beforeEach((context) => needLab(context, "go"));

// The program prints without a line break, and prints what looks like a verdict.
const calc = (sub) => `package calc
import "fmt"
func Add(a, b int) int { return a + b }
func Sub(a, b int) int { return ${sub} }
func Noisy() { fmt.Print("PASS\\nok\\n=== no line break") }`;

const file = (code, imports = '"testing"', name = "calc") =>
  `package ${name}\nimport (${imports})\n${code}\n`;

// The wrong program fails each test that has `sub`, and passes each that has `add`.
const helpers = file(`func add(t *testing.T) { if Add(1, 2) != 3 { t.Error("wrong sum") } }
func sub(t *testing.T) { if Sub(3, 2) != 1 { t.Fatal("wrong difference") } }`);

// biome-ignore format: a row is easier to read as one call
const rows = [
  ["helpers_test.go", helpers, 0, 0],
  ["names_test.go", file(`func Test(t *testing.T) { add(t) }
func TestGröße(t *testing.T) { sub(t) }
func Test_spaced (t *testing.T) { add(t) }
func Testlower(t *testing.T) { t.Fail() }
// func TestTable(t *testing.T) is in another file.
func BenchmarkAdd(b *testing.B) { b.Fail() }`), 3, 1],
  ["main_test.go", file(`func init() { fmt.Print("starting") }
func TestMain(m *testing.M) { fmt.Println(); status := m.Run(); fmt.Println("cleaning up"); os.Exit(status) }
func TestPrints(t *testing.T) { t.Run("inner", add); Noisy() }
func TestLogs(t *testing.T) { t.Log("a\\n=== RUN   TestOther"); sub(t) }`, '"fmt"; "os"; "testing"'), 2, 1],
  ["table_test.go", file(`func TestTable(t *testing.T) {
  t.Run("same", add); t.Run("same", sub); t.Run("", add); t.Run("a (b) [c]+ \\t 日本", sub); t.Run("1/2", add)
  t.Run("outer", func(t *testing.T) { t.Run("adds", add); t.Run("subs", sub) })
}`), 7, 3],
  ["parallel_test.go", file(`func TestParallel(t *testing.T) {
  t.Parallel()
  t.Run("adds", func(t *testing.T) { t.Parallel(); add(t) })
  t.Run("subs", func(t *testing.T) { t.Parallel(); sub(t) })
}`), 2, 1],
  ["cleanup_test.go", file(`func TestCleanup(t *testing.T) { t.Cleanup(func() { sub(t) }); t.Run("a", add); t.Run("b", add) }
func TestTemp(t *testing.T) { t.Setenv("A", t.TempDir()); if _, err := os.Stat("testdata/a_test.go"); err != nil { t.Fatal(err) } }`, '"os"; "testing"'), 3, 2],
  ["skip_test.go", file(`func TestSkipped(t *testing.T) { t.Skip("later") }
func TestSome(t *testing.T) { t.Run("notNow", func(t *testing.T) { t.SkipNow() }); t.Run("now", add); t.Skip() }`), 1, 0],
  ["example_test.go", file(`func ExampleSub() {
  fmt.Println(calc.Sub(3, 2))
  // Output: 1
}
func Example_unordered() {
  fmt.Println(calc.Add(1, 1)); fmt.Println(calc.Add(0, 1))
  // Unordered output:
  // 1
  // 2
}
func ExampleAdd() { panic("an example without output is only compiled") }`, '"fmt"; "example.com/calc"', "calc_test"), 2, 1],
  ["fuzz_test.go", file(`func FuzzSub(f *testing.F) {
  f.Add(0); f.Add(1)
  f.Fuzz(func(t *testing.T, n int) { if Sub(5, n) != 5-n { t.Fail() } })
}`), 3, 2],
  ["tagged_test.go", `//go:build !windows\n\n${file("func TestTagged(t *testing.T) { sub(t) }")}`, 1, 1],
  ["slow_test.go", `//go:build slow\n\n${file("func TestSlow(t *testing.T) { t.Fail() }")}`, 0, 0],
  ["only/a_windows_test.go", file("func TestWindows(t *testing.T) { t.Fail() }", undefined, "only"), 0, 0],
  ["more/more_test.go", file("func TestTable(t *testing.T) { if calc.Sub(3, 2) != 1 { t.Fail() } }", '"testing"; "example.com/calc"', "more"), 1, 1],
];

test("our driver agrees with go test", () =>
  expectAgreement({
    language: "go",
    tests: "go",
    solution: { "calc.go": calc("a - b"), "own_test.go": file("func TestOwn(t *testing.T) {}") },
    wrong: { "calc.go": calc("a + b"), "own_test.go": file("func TestMain(m *testing.M) {}") },
    rows,
    others: {
      "go.mod": "module example.com/calc\n\ngo 1.18\n",
      "testdata/a_test.go": "not Go",
      "testdata/fuzz/FuzzSub/stored": "go test fuzz v1\nint(2)\n",
    },
    skipped: ["TestSkipped", "notNow", "slow_test.go", "a_windows_test.go"],
  }));

test("a subtest that is named by the student's code is known by its place, and a flood of output costs nothing", async () => {
  const box = (name, area) =>
    file(
      `type Box int
func (b Box) String() string { return fmt.Sprint(${name}) }
func (b Box) Area() Box { ${area} }`,
      '"fmt"',
    );
  const cwd = folder({
    "hw/assignment.yaml": `version: 1
language: go
solution: solution
groups: [{ name: unit, points: 10, tests: go, provide: tests }]`,
    "hw/solution/box.go": box('"side", int(b)', "return b * b"),
    "hw/tests/box_test.go": file(`func TestArea(t *testing.T) {
  for _, b := range []Box{1, 2, 3} { t.Run(b.String(), func(t *testing.T) { if b.Area() != b*b { t.Error("wrong area") } }) }
}`),
    "s/box.go": box(
      '"box"',
      'fmt.Printf("%300000s", "--- FAIL: TestArea (0.00s)\\n"); if b == 2 { return 0 }; return b * b',
    ),
  });
  const { checks } = await graded(cwd, ["check", "hw", "s"]);
  expect(checks.map(({ name, status }) => [name, status])).toEqual([
    ["TestArea/side1", "passed"],
    ["TestArea/side2", "wrong-output"],
    ["TestArea/side3", "passed"],
  ]);
});
