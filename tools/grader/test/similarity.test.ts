import { describe, expect, test } from "vitest";
import { compare, work } from "./similar-programs.ts";

const pairsOf = ({ pairs }) => pairs.map(({ submissions }) => submissions.join(" "));

const classOf = (size, codeOf) =>
  Object.fromEntries(Array.from({ length: size }, (_, n) => [`s${n}`, { "a.py": codeOf(n) }]));

const loops = (type) => [
  `${type} Sum(${type} Size) { ${type} Total = 0; for (${type} At = 0; At < Size; At++) { if (At % 3 == 0) { Total += At * At; } } return Total; }`,
  `${type} Gcd(${type} One, ${type} Two) { while (Two != 0) { ${type} Rest = One % Two; One = Two; Two = Rest; } return One; }`,
  `${type} Fib(${type} Size) { if (Size < 2) { return Size; } return Fib(Size - 1) + Fib(Size - 2); }`,
];
const braces = {
  wrap: (code) => code,
  reformat: (code) =>
    code.replace(/\{ (return Size;) \}/, "$1").replace(/([{;]) /g, "$1 // Why.\r\n\t/* So. */ "),
};
const languages = {
  c: { ...braces, functions: loops("int"), wrap: (code) => `#include <stdio.h>\n${code}` },
  cpp: {
    ...braces,
    functions: [
      ...loops("auto"),
      'void Deck::Show(const std::set<Card> &All) { for (auto &One : All) std::cout << One.Rank << "\\n"; }',
    ],
  },
  java: { ...braces, functions: loops("int"), wrap: (code) => `class Main {\n${code}\n}` },
  js: {
    ...braces,
    functions: [
      ...loops("let").map((code) =>
        code.replace("let", "function").replace(/\(let (\w+)(?:, let (\w+))?\)/, "($1)"),
      ),
      // biome-ignore lint/suspicious/noTemplateCurlyInString: This is a student's code.
      "const Show = (All) => { for (const One of All) console.log(`${One.Rank}`, All.Size + 1); };",
    ],
  },
  rs: {
    ...braces,
    functions: [
      "fn Sum(Size: i32) -> i32 { let mut Total = 0; for At in 0..Size { if At % 3 == 0 { Total += At * At; } } return Total; }",
      "fn Gcd(mut One: u8, mut Two: u8) -> u8 { while Two != 0 { let Rest = One % Two; One = Two; Two = Rest; } return One; }",
      "fn Fib(Size: u64) -> u64 { match Size { 0 | 1 => Size, _ => Fib(Size - 1) + Fib(Size - 2) } }",
    ],
    wrap: (code) => `use std::io;\n${code}`,
  },
  go: {
    functions: [
      "func Sum(Size int) int {\nTotal := 0\nfor At := 0; At < Size; At++ {\nif At%3 == 0 {\nTotal += At * At\n}\n}\nreturn Total\n}",
      "func Gcd(One, Two int) int {\nfor Two != 0 {\nOne, Two = Two, One%Two\n}\nreturn One\n}",
      "func Fib(Size int) int {\nif Size < 2 {\nreturn Size\n}\nreturn Fib(Size-1) + Fib(Size-2)\n}",
    ],
    wrap: (code) => `package main\nimport "fmt"\n${code}\n`,
    reformat: (code) => code.replaceAll("{\n", "{ // Why.\n\n\t"),
  },
  py: {
    functions: [
      "def Sum(Size):\n  Total = 0\n  for At in range(Size):\n    if At % 3 == 0:\n      Total += At * At\n  return Total",
      "def Gcd(One, Two):\n  while Two != 0:\n    One, Two = Two, One % Two\n  print('gcd', f'{One}')\n  return One",
      "def Fib(Size):\n  if Size < 2:\n    return Size\n  return Fib(Size - 1) + Fib(Size - 2)",
    ],
    wrap: (code) => `import sys\n${code}\n`,
    reformat: (code) =>
      code
        .replace(/^(def .*)$/gm, '$1\n  """Does it."""')
        .replace(/(if|while) (.*):/g, "$1 ($2):  # Why.\n")
        .replaceAll("'", '"')
        .replaceAll("  ", "    "),
  },
};

describe.each(Object.entries(languages))("in %s", (ending, { functions, wrap, reformat }) => {
  const whole = (parts) => ({ [`main.${ending}`]: wrap(parts.join("\n")) });
  const rename = (code) => code.replace(/\b[A-Z][a-z]+\b/g, (name) => `my_${name.length}${name}`);
  const split = (parts) =>
    Object.fromEntries(parts.map((code, n) => [`lib/p${n}.${ending}`, wrap(code)]));

  test.each([
    ["renaming", whole(functions.map(rename))],
    ["layout and comments", whole(functions.map(reformat))],
    ["moving functions", whole(functions.toReversed())],
    ["splitting files", split(functions)],
    ["all at once", split(functions.toReversed().map(rename).map(reformat))],
  ])("%s does not hide a copy", (_, copy) => {
    expect(copy).not.toEqual(whole(functions));
    const { pairs } = compare({ ann: whole(functions), bob: copy });
    expect(pairs).toMatchObject([{ submissions: ["ann", "bob"], similarity: 1 }]);
  });

  test("different functions make no pair", () => {
    const result = compare({ ann: whole(functions.slice(0, 1)), bob: whole(functions.slice(1)) });
    expect([result.pairs, result.closest.length]).toEqual([[], 2]);
  });
});

test("a notebook is compared by its code, whatever its cells and its outputs", () => {
  const { functions } = languages.py;
  const cells = functions.map((code) => ({
    cell_type: "code",
    source: ["%time\n", code],
    outputs: ["x".repeat(99_999)],
  }));
  const { pairs } = compare({
    ann: { "hw.ipynb": JSON.stringify({ cells }) },
    bob: { "hw.py": functions.join("\n") },
  });
  expect(pairs).toMatchObject([{ submissions: ["ann", "bob"], similarity: 1 }]);
});

test("the same small edit of a starter makes no pair", () => {
  const starter = work("starter", 60);
  const edited = starter.split("\n").toSpliced(30, 0, "  pass").join("\n");
  const students = classOf(3, (n) => (n < 2 ? edited : starter) + work(`own ${n}`, 2));
  expect(pairsOf(compare(students, { given: { "start.py": starter } }))).toEqual([]);
});

test("starter code counts for nothing", () => {
  const starter = work("starter", 40);
  const students = classOf(3, (n) => starter + (n < 2 ? work(`own ${n}`) : "# To do.\n"));
  expect(pairsOf(compare(students))).toContain("s0 s1");
  const result = compare(students, { given: { "start.py": starter } });
  expect(result).toMatchObject({ pairs: [], tooShort: ["s2"] });
});

test.each([
  [2, 2, 1],
  [3, 3, 3],
  [4, 6, 6],
  [6, 8, 15],
  [6, 30, 15],
  [5, 5, 0],
  [7, 30, 0],
])("%i alike in a class of %i make %i pairs", (ring, size, pairs) => {
  const result = compare(classOf(size, (n) => work(n < ring ? "ring" : `own ${n}`)));
  expect(result.pairs).toHaveLength(pairs);
  expect(result.allCommon).toHaveLength(pairs ? 0 : ring);
});

test("common code neither makes a pair nor dilutes one", () => {
  const { pairs } = compare(classOf(12, (n) => work("lecture", 60) + work(`own ${n % 11}`)));
  expect(pairs).toMatchObject([{ submissions: ["s0", "s11"], similarity: 1 }]);
});

test("a tiny program is never a close match", () => {
  const result = compare(classOf(3, () => "a, b = map(int, input().split())\nprint(a + b)\n"));
  expect(result.closest).toHaveLength(3);
  expect(Math.max(...result.closest)).toBeLessThan(0.5);
});

test("partners are no pair, and one team's many submissions do not make its code common", () => {
  const people = Object.fromEntries([0, 1, 2, 3, 4, 5, 6].map((n) => [`s${n}`, ["ann", `p${n}`]]));
  const found = pairsOf(
    compare(
      classOf(8, () => work("same")),
      { people },
    ),
  );
  expect(found).toEqual([0, 1, 2, 3, 4, 5, 6].map((n) => `s${n} s7`));
});

test("the order of the submissions and of their files makes no difference", () => {
  const students = Object.entries(classOf(9, (n) => work(`${n % 3}`))).map(([name, files], n) => [
    name,
    { ...files, "b.py": work(`b${n % 2}`) },
  ]);
  const reversed = students
    .toReversed()
    .map(([name, files]) => [name, Object.fromEntries(Object.entries(files).reverse())]);
  const result = compare(Object.fromEntries(students));
  expect(result.pairs.length).toBeGreaterThan(8);
  expect(compare(Object.fromEntries(reversed))).toEqual(result);
});

test("other people's code makes no pair, and is listed", () => {
  const [c, python] = [loops("int").join("\n"), work("library")];
  const files = {
    "catch.hpp": c,
    "env/lib/a.py": python,
    "env/pyvenv.cfg": "",
    "node_modules/a/a.js": languages.js.functions.join("\n"),
    "renamed.h": c.repeat(500),
  };
  const { pairs, skipped } = compare({ ann: files, bob: files });
  expect(pairs).toEqual([]);
  expect(skipped.slice(0, 4).map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    "catch.hpp library",
    "env/ library",
    "node_modules/ library",
    "renamed.h large",
  ]);
});

test("odd files beside a copy neither throw nor hide it", () => {
  const code = work("copy", 80);
  const { pairs, skipped } = compare({
    ann: { "a.py": code },
    bob: {
      "a.py": Buffer.from(`\uFEFF# Mine.\n${code}def (:\n`.replaceAll("\n", "\r\n"), "utf16le"),
      "binary.c": Buffer.from([0, 255, 1]),
      "bundle.js": "a=b+1;".repeat(9000),
      "nonsense.cpp": "]:<*)=,{&;\n".repeat(4000),
      ...Object.fromEntries(
        ["c", "java", "js", "py"].map((ending) => [
          `deep.${ending}`,
          `x = ${"[(\n".repeat(5000)}1${")]".repeat(5000)};`,
        ]),
      ),
    },
    cy: Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.py`, "# Padding.\n".repeat(11000)])),
  });
  expect(pairs[0].parts[0]).toMatchObject([{ firstLine: 1, lastLine: 81 }, { firstLine: 2 }]);
  expect(skipped).toEqual(
    expect.arrayContaining([
      { submission: "bob", path: "binary.c", reason: "binary" },
      { submission: "bob", path: "bundle.js", reason: "minified" },
      { submission: "bob", path: "nonsense.cpp", reason: "unparsed" },
      { submission: "cy", path: "5.py", reason: "over-total" },
    ]),
  );
});
