// A specific tip is given only where the evidence shows its cause, and a failed comparison is easy to read.
import { fileEntry, filesOf } from "@goldleaf/base";
import { expect, test } from "vitest";
import { explainShadowedModule } from "../../src/languages/python-shadowing.ts";
import { messageOf } from "../../src/report/index.ts";
import { commonCause } from "../../src/unit-tests/judge/common-cause.ts";
import { folder, grade, graded, need, under } from "../helpers.ts";
import { gradedClass, needLab } from "./labs.ts";

const assignment = (language, group) =>
  `version: 1\nlanguage: ${language}\nsolution: solution\ngroups: [${group}]\n`;
const unit = (language, tests) =>
  assignment(language, `{ name: unit, points: 10, tests: ${tests}, provide: tests }`);
const program = (body) =>
  `#include <stdio.h>\nint main(void) {\n  int n, a[2] = {0, 0}, *p = 0;\n  ${body}\n  printf("%d\\n", n);\n}\n`;
const adviceIn = (stdout) => /What to try:\n((?: {4}.*\n)+)/.exec(stdout)?.[1].replace(/\s+/g, " ");

test.for([
  ['scanf("%d", n);', /write `&n`/],
  ['scanf("%d %d", &n, a[1]);', /write `&a\[1\]`/],
  ['scanf("%d", &n); *p = n;', /^(?!.*scanf).*can be null/],
])("the tip for %s fits its cause", async ([body, tip], context) => {
  need(context, "gcc", "valgrind");
  const cwd = folder({
    "hw/assignment.yaml": assignment("c", "{ name: output, points: 1, cases: cases }"),
    "hw/solution/main.c": program('scanf("%d", &n);'),
    "hw/cases/one/stdin": "1 2\n",
    "hw/cases/one/expected/stdout": "1\n",
    "ann/main.c": program(body),
  });
  expect(adviceIn((await grade(cwd, ["check", "hw", "ann"])).stdout)).toMatch(tip);
});

test("a static Scanner is named only where the tests type input and the student has one", async (context) => {
  needLab(context, "junit5");
  const ask = (body) => `import java.util.Scanner;\npublic class Ask { ${body} }`;
  const cwd = folder({
    "hw/assignment.yaml": unit("java", "junit"),
    "hw/tests/AskTest.java": `import static org.junit.jupiter.api.Assertions.*;
class AskTest {
  int typing(String line) { System.setIn(new java.io.ByteArrayInputStream(line.getBytes())); return Ask.number(); }
  @org.junit.jupiter.api.Test void one() { assertEquals(1, typing("1")); }
  @org.junit.jupiter.api.Test void two() { assertEquals(2, typing("2")); }
}`,
    "hw/solution/Ask.java": ask("static int number() { return new Scanner(System.in).nextInt(); }"),
    "ann/Ask.java": ask(
      "static Scanner in = new Scanner(System.in); static int number() { return in.nextInt(); }",
    ),
    "bob/Ask.java": ask(
      "static int number() { Scanner in = new Scanner(System.in); in.nextInt(); return in.nextInt(); }",
    ),
  });
  const [ann, bob] = await Promise.all(
    ["ann", "bob"].map((name) => grade(cwd, ["check", "hw", name])),
  );
  expect([adviceIn(ann.stdout), adviceIn(bob.stdout)]).toEqual([
    expect.stringContaining("static `Scanner`"),
    expect.stringContaining("Count your reads"),
  ]);
  expect(ann.stdout + bob.stdout).not.toContain("types nothing");
});

test("a failed comparison shows the call, both values and their first difference", async (context) => {
  needLab(context, "pytest");
  const cwd = folder({
    "hw/assignment.yaml": unit("python", "pytest"),
    "hw/solution/lab.py":
      "def greet(name): return 'Good morning to you all, and to ' + name\ndef twice(n): return 2 * n\ndef first(xs): return xs[0]\n",
    ...under("hw/tests", {
      "test_lab.py": `import pytest, unittest
from lab import *
def test_text(): assert greet('Al') == 'Good morning to you all, and to Al'
def test_turned(): assert 4 == twice(2)
@pytest.mark.parametrize("n, expected", [(3, 6)])
def test_row(n, expected): assert twice(n) == expected
def test_changed():
    xs = [1, 2]
    assert first(xs) == 1
def test_unclear():
    mine = twice(5)
    assert mine == sum([5, 5])
def test_unclear_name():
    expense = twice(6)
    assert expense == sum([6, 6])
def test_remark(): assert twice(7) == 14, "doubles"
class Old(unittest.TestCase):
    def test_old(self): self.assertEqual([2], [twice(1)])
`,
    }),
    "ann/lab.py":
      "def greet(name): return 'Good morning to you all, and to  ' + name\ndef twice(n): return n\ndef first(xs): return xs.pop()\n",
  });
  const { checks } = await graded(cwd, ["check", "hw", "ann"]);
  expect(checks.map(({ message }) => message.replace("the test failed: ", ""))).toEqual([
    "`greet('Al')` gave `…you all, and to  Al'`, but the test expects `…you all, and to Al'`",
    "`twice(2)` gave `2`, but the test expects `4`",
    "`twice(3)` gave `3`, but the test expects `6`",
    "`first(xs)` gave `2`, but the test expects `1`",
    "assert 5 == 10",
    "assert 6 == 12",
    "doubles",
    "`[twice(1)]` is `[1]`, but the test expects `[2]`",
  ]);
  expect(checks[0].log).toContain(
    "Expected: …you all, and to Al'\nGot:      …you all, and to  Al'\n                           ^",
  );
});

const java = (start, out) => ({
  "Main.java": `${start}\npublic class Main { public static void main(String[] a) { ${out}.out.println(1); } }\n`,
});
const rust = (use, name) => ({
  "main.rs": `${use}\nfn main() { let _ = ${name}::stdin(); println!("1"); }\n`,
});

test.for([
  [
    "java",
    "javac",
    java("", "System"),
    [java("", "system"), java("import java.utils.*;", "System")],
    java("import org.json.*;", "System"),
  ],
  ["rust", "rustc", rust("use std::io;", "io"), [rust("", "io")], rust("", "text_io")],
])(
  "in %s, only a library is called a dependency",
  async ([language, tool, solution, typos, library], context) => {
    need(context, tool);
    const students = [...typos, library].map((files, at) => under(`class/s${at}`, files));
    const cwd = folder({
      "hw/assignment.yaml": assignment(language, "{ name: output, points: 1, cases: cases }"),
      "hw/cases/one/expected/stdout": "1\n",
      ...Object.assign(under("hw/solution", solution), ...students),
    });
    const results = Object.values(await gradedClass(cwd));
    expect(results.map((result) => /own dependencies/.test(JSON.stringify(result)))).toEqual([
      ...typos.map(() => false),
      true,
    ]);
  },
);

test("a function that is commented out is not taken for a sign of another module", () => {
  const explain = (code) =>
    explainShadowedModule({
      output: "ImportError: cannot import name 'double' from 'calc'",
      own: new Map([["calc.py", Buffer.from(code)]]),
    });
  expect(explain("def double(n): pass\n")).toContain("another module called calc");
  expect(explain('"""\ndef double(n): pass\n"""\n')).toBeUndefined();
});

test.for([
  ["python", "main.py", "print(int(input() + '.5'))", /Use `float/],
  ["python", "main.py", "print('a' + print())", /is `None` here/],
  [
    "cpp",
    "main.cpp",
    '#include <string>\nint main() { return std::stoi("3000000000"); }',
    /too large for its type/,
  ],
])(
  "in %s, the tip for a %s with %s fits its cause",
  async ([language, file, code, tip], context) => {
    need(context, "python3", "g++");
    const cwd = folder({
      "hw/assignment.yaml": `version: 1\nlanguage: ${language}\ngroups: [{ name: output, points: 1, cases: cases }]`,
      "hw/cases/one/stdin": "1\n",
      "hw/cases/one/expected/stdout": "1\n",
      [`ann/${file}`]: code,
    });
    expect(adviceIn((await grade(cwd, ["check", "hw", "ann"])).stdout)).toMatch(tip);
  },
);

const javaError = (place) =>
  `A.java:1: error: cannot find symbol\n  symbol:   method size()\n  location: ${place}\n`;

test.each([
  [
    "a.py",
    "def f(): return list()",
    "AttributeError: 'list' object has no attribute 'size'",
    undefined,
  ],
  [
    "a.py",
    "class Bag: pass",
    "AttributeError: 'Bag' object has no attribute 'size'",
    /the tests use size/,
  ],
  ["A.java", "class A { int[] f; }", javaError("class int[]"), undefined],
  ["A.java", "class A {}", javaError("variable a of type A"), /the tests use size/],
  [
    "a.cpp",
    "std::set<int> f();",
    "error: ‘class std::set<int>’ has no member named ‘at’",
    undefined,
  ],
  [
    "a.cpp",
    "",
    "undefined reference to `Bag::~Bag()'",
    /^Bag::~Bag\(\) is declared, but no definition/,
  ],
  [
    "a.cpp",
    "",
    "undefined reference to 'a virtual function of Bag'",
    /^a virtual function of Bag is declared/,
  ],
])("in %s with %j, what is missing after %j", (path, code, said, message) => {
  const tree = new Map([[path, fileEntry(code)]]);
  const cause = commonCause(said, undefined, { own: filesOf(tree), tree }, false);
  expect(cause && messageOf({ cause })).toEqual(message && expect.stringMatching(message));
});
