// Nothing that only hidden tests use reaches the run of the visible ones, or the students' copy.
import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileEntry, filesOf } from "@goldleaf/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openPart, secrecyOfTests } from "../src/disclosure/index.ts";
import { solutionCopies } from "../src/disclosure/solution-copies.ts";
import { closeToOthers } from "../src/results/out-access.ts";
import { setupWithout } from "../src/unit-tests/run/parts.ts";
import { folder } from "./helpers.ts";

const treeOf = (texts) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, fileEntry(text)]));
const textOf = (tree) => [...filesOf(tree).values()].join("\n");

/** Each way in which a test can hold a value: what stands above the class, within it, in the test, and in other files. */
const python = {
  literal: (_, value) => ({ body: `f("${value}")` }),
  comment: (_, value) => ({ member: `# ${value}`, body: "f(1)", isComment: true }),
  table: (id, value) => ({ top: `T${id} = ["${value}"]  # ${value}`, body: `f(T${id})` }),
  filled: (id, value) => ({ top: `T${id} = []\nT${id}.append("${value}")`, body: `f(T${id})` }),
  helper: (id, value) => ({ top: `def h${id}():\n    return "${value}"`, body: `f(h${id}())` }),
  method: (id, value) => ({
    member: `def m${id}(self):\n        return "${value}"`,
    body: `f(self.m${id}())`,
  }),
  attribute: (id, value) => ({ member: `a${id} = "${value}"`, body: `f(Tests.a${id})` }),
  loaded: (id, value) => ({
    top: `with open("rows${id}.txt") as file:\n    R${id} = file.read()`,
    body: `f(R${id})`,
    files: { [`rows${id}.txt`]: value },
  }),
  helperClass: (id, value) => ({ top: `class C${id}:\n    x = "${value}"`, body: `f(C${id}())` }),
  fixture: (id, value) => ({
    top: `@fixture\ndef x${id}():\n    return "${value}"`,
    parameter: `, x${id}`,
    body: "f(1)",
  }),
  module: (id, value) => ({
    top: `import data${id}`,
    body: `f(data${id}.X)`,
    files: { [`data${id}.py`]: `X = "${value}"` },
  }),
  data: (id, value) => ({
    body: `open("part${id}/cases.txt")`,
    files: { [`part${id}/cases.txt`]: value },
  }),
};
const java = {
  literal: (_, value) => ({ body: `f("${value}");` }),
  comment: (_, value) => ({ member: `/** ${value} */`, body: "f(1);", isComment: true }),
  table: (id, value) => ({
    member: `static String[] T${id} = {"${value}"}; // ${value}`,
    body: `f(T${id});`,
  }),
  method: (id, value) => ({
    member: `String m${id}() { return "${value}"; }`,
    body: `f(m${id}());`,
  }),
  helperClass: (id, value) => ({
    top: `class C${id} { String x = "${value}"; }`,
    body: `f(new C${id}());`,
  }),
  module: (id, value) => ({
    body: `f(Data${id}.X);`,
    files: { [`Data${id}.java`]: `class Data${id} { static String X = "${value}"; }` },
  }),
  data: (id, value) => ({
    body: `read("part${id}/cases.txt");`,
    files: { [`part${id}/cases.txt`]: value },
  }),
};
const writers = {
  py: (parts) =>
    [
      "import unittest",
      ...parts.map(({ top = "" }) => top),
      "class Tests(unittest.TestCase):",
      ...parts.map(
        ({ member = "", name, parameter = "", body }) =>
          `    ${member}\n    def ${name}(self${parameter}):\n        ${body}`,
      ),
    ].join("\n"),
  java: (parts) =>
    [
      "import org.junit.*;",
      ...parts.map(({ top = "" }) => top),
      "class Tests {",
      ...parts.map(
        ({ member = "", name, body }) => `  ${member}\n  @Test void ${name}() { ${body} }`,
      ),
      "}",
    ].join("\n"),
};

test.for([
  ["py", python],
  ["java", java],
])(
  "in a .%s file, a marker in what only hidden tests use is in nothing that students get",
  async ([ending, ways]) => {
    const aTest = fc.record({
      way: fc.constantFrom(...Object.keys(ways)),
      isHidden: fc.boolean(),
      file: fc.constantFrom("one", "two"),
    });
    const property = fc.asyncProperty(
      fc.array(aTest, { minLength: 2, maxLength: 7 }),
      async (drawn) => {
        const parts = drawn.map(({ way, isHidden, file }, id) => {
          const value = `${isHidden ? "SECRET" : "OPEN"}_${id}_`;
          return {
            ...ways[way](id, value),
            value,
            isHidden,
            name: `test_${id}`,
            file: `suite_${file}.${ending}`,
          };
        });
        const testFiles = [...new Set(parts.map(({ file }) => file))];
        const tree = treeOf({
          ...Object.assign({}, ...parts.map(({ files }) => files)),
          ...Object.fromEntries(
            testFiles.map((path) => [
              path,
              writers[ending](parts.filter(({ file }) => file === path)),
            ]),
          ),
        });
        const tests = parts.map(({ file, name, isHidden }) => ({
          id: [file, "Tests", name],
          file,
          name,
          visibility: isHidden ? "hidden" : undefined,
        }));
        const hidden = tests.filter(({ visibility }) => visibility);
        const cut = await setupWithout(hidden, tests, {
          tests: tree,
          testFiles,
          groupFiles: [...tree.keys()],
          key: "",
        });
        const assignment = { submission: { files: [] }, groups: [] };
        const about = {
          assignment,
          group: {},
          tests,
          selected: tests,
          files: tree,
          isImplied: () => false,
          secret: [],
        };

        expect(textOf(cut.tests) + textOf(secrecyOfTests(about).publicFiles)).not.toContain(
          "SECRET",
        );
        for (const { value, file } of parts.filter((part) => !part.isHidden && !part.isComment)) {
          expect(textOf(cut.tests)).toContain(value);
          const [before, after] = [tree, cut.tests].map((one) =>
            `${filesOf(one).get(file)}`.split("\n"),
          );
          expect(after.findIndex((line) => line.includes(value))).toBe(
            before.findIndex((line) => line.includes(value)),
          );
        }
      },
    );
    await fc.assert(property, { seed: 27, numRuns: 150 });
  },
);

test.for([
  [
    "a statement that adds its rows to a visible table",
    "A = []\nB = [1]\nA.extend(B)",
    "f(A)",
    "f(B)",
    "A.extend(B)",
  ],
  [
    "a setting",
    "import sys\nB = 9\nsys.setrecursionlimit(B)",
    "f()",
    "f(B)",
    "setrecursionlimit(B)",
  ],
  [
    "a fixture that runs for every test",
    "@fixture(autouse=True)\ndef tidy():\n    check()",
    "f()",
    "f(tidy)",
    "check()",
  ],
  ["a function with the name of a row", "def add():\n    pass", "f(1)", "f(add)", "f(1)"],
])("a cut is not misled by %s", async ([, top, open, hidden, stays]) => {
  const tree = treeOf({
    "t.py": `def test_a():\n    ${open}\n${top}\ndef test_b():\n    ${hidden}`,
  });
  const tests = ["test_a[add]", "test_b"].map((name) => ({
    id: ["t.py", name],
    file: "t.py",
    name,
  }));
  const cut = await setupWithout(tests.slice(1), tests, {
    tests: tree,
    testFiles: [],
    groupFiles: [],
  });
  expect([textOf(cut.tests).includes(stays), textOf(cut.tests).includes("test_b")]).toEqual([
    true,
    false,
  ]);
});

test("a file is kept if a helper names its folder", () => {
  const tree = treeOf({
    "test_a.py": 'import helper\nopen("inputs/one.txt")',
    "helper.py": 'open("expected/" + name)',
    "test_b.py": 'open("expected/one.txt"), open("more/one.txt")',
    ...Object.fromEntries(["inputs", "expected", "more"].map((dir) => [`${dir}/one.txt`, ""])),
  });
  const kept = openPart({ tree, testFiles: ["test_a.py", "test_b.py"] }, ["test_b.py"]);
  expect([kept.has("expected/one.txt"), kept.has("more/one.txt")]).toEqual([true, false]);
});

test("tests that a class makes as it is loaded cannot be cut apart", async () => {
  const tests = ["a", "b"].map((name) => ({ id: ["t.py", "Tests", name], file: "t.py", name }));
  const setup = { tests: treeOf({ "t.py": "class Tests(metaclass=Maker):\n    pass" }) };
  expect(await setupWithout(tests.slice(1), tests, setup)).toBe(
    "the hidden tests cannot be cut out of t.py",
  );
});

test.for([
  ['open("tests/public/cases.txt")', "tests/public/cases.txt"],
  ['open(os.path.join(HERE, "public", "cases.txt"))', "tests/public/cases.txt"],
  ['open(folder + "/cases.txt")  # not the hidden ones', "tests/public/cases.txt"],
  ['open("tests/hidden/cases.txt")', "tests/hidden/cases.txt"],
])("a visible test with %s gets %s", ([code, data]) => {
  const tree = treeOf({
    "tests/test_a.py": code,
    "tests/test_b.py": 'open(name + "/cases.txt")',
    "tests/public/cases.txt": "1",
    "tests/hidden/cases.txt": "2",
  });
  const testFiles = ["tests/test_a.py", "tests/test_b.py"];
  expect([...openPart({ tree, testFiles }, ["tests/test_b.py"]).keys()]).toEqual([
    "tests/test_a.py",
    data,
  ]);
});

test("a copy of the solution is known whatever its name and line ends, but a given file is no such copy", () => {
  const solution = {
    tree: treeOf({
      "calc.py": "def f():\n    return 1\n",
      "given.py": "G = 1",
      "lib.py": "L = 1",
      "__init__.py": "",
      "tests/test_a.py": "T = 1",
    }),
  };
  const assignment = {
    solution,
    starter: { tree: treeOf({ "given.py": "G = 1" }) },
    submission: { files: ["calc.py", "given.py", "tests/test_a.py"] },
    groups: [{ provide: { tree: treeOf({ "lib.py": "L = 1", "test_a.py": "T = 1" }) } }],
  };
  const files = treeOf({
    "ref/answer.txt": "\uFEFFdef f():\r\n\treturn 1",
    "test_a.py": "T = 1",
    "g.py": "G = 1",
    "lib.py": "L = 1",
    "p/__init__.py": "",
  });
  expect([...solutionCopies(files, assignment)]).toEqual([["ref/answer.txt", "calc.py"]]);
});

test.for([
  ["755", "700"],
  ["2775", "2770"],
  ["770", "770"],
])("an --out folder of mode %s gets the mode %s", ([before, after]) => {
  const dir = folder({});
  chmodSync(dir, Number.parseInt(before, 8));
  closeToOthers(dir);
  expect((statSync(dir).mode & 0o7777).toString(8)).toBe(after);
});

test("a new --out folder is closed, and one that every user shares is refused", () => {
  const dir = folder({});
  closeToOthers(join(dir, "out"));
  expect(statSync(join(dir, "out")).mode & 0o777).toBe(0o700);
  chmodSync(dir, 0o1777);
  expect(() => closeToOthers(dir)).toThrow(/every user shares this folder/);
});

test.each([
  ["test_a.py", "", ["test_a.py", "data/secret_message.txt"]],
  ["test_a.py", 'glob("hidden/*")', ["test_a.py", "data/secret_message.txt", "hidden/1.txt"]],
  ["", "", ["test_a.py", "data/secret_message.txt", "hidden/1.txt"]],
])("with no secret, the tests of %j with the code %j hand out %j", (file, code, paths) => {
  const files = treeOf({ "test_a.py": code, "data/secret_message.txt": "", "hidden/1.txt": "" });
  const group = { name: "unit", provide: { tree: files } };
  const assignment = { submission: { files: [] }, groups: [group] };
  const tests = [{ file }];
  const about = {
    assignment,
    group,
    tests,
    selected: tests,
    files,
    isImplied: () => false,
    secret: [],
  };
  expect(
    [...secrecyOfTests(about).publicFiles.keys()].filter((path) => path.includes(".")),
  ).toEqual(paths);
});
