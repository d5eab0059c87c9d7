// What each importer makes of a course, before any of its code is run.

import { textOf } from "@goldleaf/base";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import {
  assignmentOf,
  planFor,
  readCourse,
  versionsOf,
  withTestsSwitchedOn,
} from "../src/importing/index.ts";
import { runnerOf } from "../src/importing/runner-lines.ts";
import { commandsIn, plainWords } from "../src/importing/shell-lines.ts";
import { withWholeFolder } from "../src/intake/whole-folder.ts";
import { folder, under } from "./helpers.ts";
import { labNotebook } from "./nbgrader-lab.ts";
import { treeOf } from "./stand-in.ts";

async function planned(files, { installed = [], ...flags } = {}) {
  const course = await withWholeFolder(folder(files), (top, read) => readCourse(top, read, flags));
  const findPrograms = async () => new Map(installed.map((name) => [name, name]));
  const plan = await planFor(course, { confined: async () => ({ findPrograms }) });
  const tree = assignmentOf(plan, {});
  const versions = versionsOf(course, plan).map(({ namedAs, tree }) => [namedAs, ...tree.keys()]);
  const text = (path) => textOf(tree, path);
  return {
    ...parse(text("assignment.yaml")),
    paths: [...tree.keys()],
    text,
    versions,
    startersText: (path) => textOf(plan.versions[1].tree, path),
    notCarried: plan.notCarried.join("\n"),
  };
}

const classroom = (...tests) => ({
  ".github/classroom/autograding.json": JSON.stringify({
    tests: tests.map((one, at) => ({ name: `t${at}`, points: 1, ...one })),
  }),
});

test("Classroom's tests of output become cases, with their points, comparisons and limits", async () => {
  const io = {
    setup: "sudo apt-get install cowsay && g++ a.cpp -o a",
    run: "./a",
    input: "1",
    timeout: 2,
  };
  const { groups, submission, text, notCarried } = await planned({
    "a.cpp": "",
    ...classroom(
      { ...io, name: "a/b", output: " x\r\n", comparison: "exact", points: 3 },
      { ...io, name: "a/b", output: "y", comparison: "exact", setup: "" },
      { ...io, output: "^z+", comparison: "regex", run: "./a | head -1", points: null },
    ),
  });
  expect(submission).toEqual({ build: "g++ a.cpp -o a", run: "./a" });
  expect(groups).toEqual([
    {
      name: "output",
      points: 4,
      cases: "cases",
      compare: "trimmed",
      weights: { "a b": 3, "a b 2": 1, t2: 0 },
      limits: { seconds: 120 },
    },
  ]);
  expect(
    ["cases/a b/expected/stdout", "cases/t2/expected/stdout", "cases/t2/case.yaml"].map(text),
  ).toEqual(["x\n", "^\\s*z+\n", "run: ./a | head -1\ncompare: pattern\n"]);
  expect(notCarried).toContain("apt-get install cowsay");
});

test("a Classroom test gets just the earlier setups that it relies on", async () => {
  const { groups } = await planned(
    classroom(
      { setup: "gcc a.c -o a", run: "./a" },
      { run: "gcc b.c -o b" },
      { run: "./a 1" },
      { run: "./b", input: "x" },
      { run: "test -f notes.txt" },
    ),
  );
  expect(groups.map(({ command }) => command)).toEqual([
    "gcc a.c -o a && ./a",
    "gcc b.c -o b",
    "gcc a.c -o a && ./a 1",
    "gcc b.c -o b && printf %s x | (./b)",
    "test -f notes.txt",
  ]);
});

test("Classroom's workflow is read, and a step that is no known test is named", async () => {
  const step = (kind, keys) => ({
    uses: `classroom-resources/autograding-${kind}-grader@v1`,
    with: keys,
  });
  const steps = [
    { uses: "actions/checkout@v4" },
    step("io", {
      "test-name": "adds",
      command: "python calc.py",
      input: "1 2",
      "expected-output": "03",
      "comparison-method": "contains",
      "max-score": 2,
    }),
    step("command", {
      "test-name": "notes",
      command: "test -f notes.txt",
      timeout: 1,
      "max-score": 3,
    }),
    { name: "unit", ...step("python", { "max-score": 5 }) },
    { name: "Lint it", run: "flake8" },
  ];
  const { groups, text, notCarried, solution } = await planned({
    ".github/workflows/classroom.yml": stringify({ jobs: { grade: { steps } } }),
    "calc.py": "",
    "calc_test.py": "def test(): pass",
  });
  expect(groups).toMatchObject([
    { points: 2, compare: "contains", limits: { seconds: 600 } },
    { name: "notes", points: 3, command: "test -f notes.txt" },
    { name: "unit", points: 5, tests: "pytest" },
  ]);
  expect([groups[2].allOrNothing, solution, text("cases/adds/expected/stdout")]).toEqual([
    undefined,
    "solution",
    "03\n",
  ]);
  expect(notCarried).toContain('"Lint it"');
});

test.each([
  ["pytest", "pytest", []],
  ["python3 -m pytest -v ./tests/test_a.py::test_x", "pytest", ["tests/test_a.py::test_x"]],
  ["pytest -k half", "pytest", ["*half*"]],
  ["python3 -m unittest tests.test_a.A.test_x", "unittest", ["tests/test_a.py::A::test_x"]],
  ["./gradlew test --tests edu.lab.CalcTest.half --info", "junit", ["CalcTest.half"]],
  ["mvn -q test -Dtest=A#x,B", "junit", ["A.x", "B"]],
  ["npm test -- calc.test.js", "jest", ["*calc.test.js*"]],
  ["node --test", "node", []],
  ["cargo test --test half", "cargo", ["tests/half.rs"]],
  ["go test -v -run '^TestHalf$' ./...", "go", ["TestHalf"]],
  ["npm ci && npm test -- add", "jest", ["*add*"]],
  ["yarn test:add", "jest", ["*add.test.js*"]],
  ["yarn jest add", "jest", ["*add*"]],
  ["yarn lint"],
  ["jest -t 'Task 1'", "jest", ["*Task 1*"]],
  ["./gradlew --no-daemon clean test", "junit", []],
  ["jest -t 'Task 2 halves'"],
  ["pytest -k add"],
  ["mvn test -Dgroups=add"],
  ["./gradlew test -PincludeTags=x"],
  ["./gradlew testPart1"],
  ["pytest -k 'a and b'"],
  ["pytest --cov"],
  ["pytest && flake8"],
  ["npm run lint"],
  ["make test"],
])("the line %s is %s", (line, tests, select) => {
  const tree = treeOf({
    "tests/test_a.py": "class TestAdd:\n  def test_add(self): pass",
    "a.test.js": 'describe("Task 1", () => it("halves"))',
    "package.json":
      '{"scripts": {"test": "jest", "test:add": "jest add.test.js", "lint": "eslint"}}',
  });
  expect(runnerOf(line, tree)).toEqual(tests && { tests, select });
});

const decorated =
  "import unittest, ref_calc\nfrom gradescope_utils.x import weight\nclass T(unittest.TestCase):\n  @weight(2.5)\n  def test(self): open('/autograder/source/data/a.txt')\n";

test("a Gradescope autograder keeps its weights and visibility, and its answers stay secret", async () => {
  const { groups, submission, paths, text, notCarried } = await planned(
    under("wrapped", {
      run_autograder:
        "cp /autograder/submission/calc.py /autograder/source/\ncd /autograder/source\n./prepare --all\npython3 run_tests.py",
      "run_tests.py": "JSONTestRunner(visibility='after_published').run(loader.discover('tests'))",
      "setup.sh": "apt-get install -y python3 graphviz\npip3 install -r requirements.txt",
      "requirements.txt": "gradescope-utils>=0.3\nnumpy==2.0\n",
      "tests/test_calc.py": decorated,
      "ref_calc.py": "",
      "data/a.txt": "",
    }),
  );
  expect(groups).toEqual([
    {
      name: "tests",
      points: 2.5,
      tests: "unittest",
      provide: "tests",
      secret: ["ref_calc.py"],
      hidden: true,
    },
  ]);
  expect(submission.files).toEqual(["calc.py"]);
  expect(paths).toContain("tests/data/a.txt");
  expect([text("requirements.txt"), text("tests/tests/test_calc.py")]).toEqual([
    "numpy==2.0\n",
    expect.stringContaining("'./data/a.txt'"),
  ]);
  expect(notCarried).toMatch(/not run: `\.\/prepare --all`[\s\S]*apt-get install graphviz/);
});

test("numbered tests become cases, with a shell line only where one is needed", async () => {
  const { submission, text } = await planned(
    under("tests", {
      "1.run": "./rev -x < tests/1.in\n",
      "1.in": "ab",
      "1.out": "ba",
      "1.err": "",
      "1.rc": "0\n",
      "2.run": "./rev tests-out/a\n",
      "2.pre": "touch tests-out/a",
      "2.err": "empty\n",
      "2.other": "left",
      "2.rc": "1\n",
      "2.desc": "no text\n",
    }),
  );
  expect(submission).toMatchObject({
    files: ["rev.c"],
    run: "./rev",
    build: expect.stringContaining("-o rev rev.c"),
  });
  expect([parse(text("cases/1/case.yaml")), text("cases/1/stdin")]).toEqual([
    { args: ["-x"] },
    "ab",
  ]);
  expect(text("cases/2 no text/expected/tests-out/2.other")).toBe("left");
  expect(parse(text("cases/2 no text/case.yaml"))).toEqual({
    run: expect.stringMatching(/^mkdir.*touch.*; \.\/rev tests-out\/a$/),
    exitCode: 1,
  });
});

test.each([
  [{ "t/1.in": "a", "t/1.out": "b" }, "1"],
  [{ "input/x.txt": "a", "expected/x.txt": "b" }, "x"],
  [{ "input1.txt": "\ufeffa", "output1.txt": "b" }, "1"],
  [{ "tests/fan-out.in": "a", "tests/fan-out.ans": "b" }, "fan-out"],
  [{ "tests/big/input": "a", "tests/big/output": "b" }, "big"],
  [{ "t3.txt": "a", "t3_expected.txt": "b" }, "t3"],
])("%j is a pair", async (files, name) => {
  const { text, language } = await planned({ ...files, "main.py": "input()" });
  expect([language, text(`cases/${name}/stdin`), text(`cases/${name}/expected/stdout`)]).toEqual([
    "python",
    "a",
    "b",
  ]);
});

test("pairs that are named as hidden stay so, and an input with no answer is named", async () => {
  const { groups, notCarried } = await planned({
    "a.c": "",
    "t/1.in": "",
    "t/1.out": "",
    "t/2.in": "",
    "hidden/1.in": "",
    "hidden/1.out": "",
  });
  expect(groups.map(({ cases, hidden }) => [cases, hidden])).toEqual([
    ["cases", undefined],
    ["hidden-cases", true],
  ]);
  expect(notCarried).toContain("t/2.in");
});

const pytest = "from calc import half\ndef test(): pass";

test.each([
  [
    { "solution/calc.py": "1", "starter/calc.py": "2" },
    [
      ["solution", "calc.py"],
      ["starter", "calc.py"],
    ],
  ],
  [
    { "calc_solution.py": "1", "calc.py": "2" },
    [
      ["solution", "calc.py"],
      [undefined, "calc.py"],
    ],
  ],
  [
    { "solution.py": "1", "src/calc.py": "2" },
    [
      ["solution", "src/calc.py"],
      [undefined, "src/calc.py"],
    ],
  ],
  [
    { "v1/calc.py": "1", "v2/calc.py": "2", "incorrect/calc.py": "3" },
    [
      [undefined, "calc.py"],
      [undefined, "calc.py"],
    ],
  ],
  [{ "src/answers/calc.py": "1" }, [[undefined, "src/answers/calc.py"]]],
])("%j holds these versions of the code", async (files, versions) => {
  const found = await planned({ ...files, "test_calc.py": pytest });
  expect(found.versions).toEqual(versions);
  expect(found.paths.filter((path) => path.startsWith("tests/"))).toEqual(["tests/test_calc.py"]);
});

test("a repository with no file for students has no starter", async () => {
  expect((await planned(classroom({ run: "true" }))).versions).toEqual([]);
});

test("numbered tests in a hidden folder are a hidden group, with their own data", async () => {
  const { groups, paths } = await planned(
    under("tests", { "1.run": "./rev", "hidden/2.run": "./rev", "hidden/words.txt": "" }),
  );
  expect(groups).toMatchObject([
    { cases: "cases", points: 1 },
    { cases: "hidden-cases", points: 1, hidden: true, provide: "hidden-files" },
  ]);
  expect(paths.filter((path) => /2|words/.test(path))).toEqual([
    "hidden-cases/2/expected/stdout",
    "hidden-files/tests/hidden/words.txt",
  ]);
});

test.each([
  ["some of them", { "calc.py": "1" }, { "test_a.py": pytest }, ["test_b.py"]],
  [
    "some, beside a solution's folder",
    { "solution/calc.py": "1" },
    { "test_a.py": pytest },
    ["test_b.py"],
  ],
  ["none, and they lie beside the solution", { "calc.py": "1" }, {}, ["test_a.py", "test_b.py"]],
  ["none, and they lie apart", { "solution/calc.py": "1" }, {}, []],
])("the course's own tests, where the starter has %s", async (_, solution, given, hidden) => {
  const { paths } = await planned({
    ...{ "test_a.py": pytest, "test_b.py": pytest, ...solution },
    ...under("starter", { "calc.py": "", ...given }),
  });
  expect(paths.filter((path) => path.startsWith("hidden-tests/"))).toEqual(
    hidden.map((name) => `hidden-tests/${name}`),
  );
});

test.each([
  ["a table with more rows", 'open("rows.json")', { "rows.json": "SECRET" }, [true]],
  ["numbered files", 'open(f"{here}/{n}.json")', { "2.json": "SECRET" }, [true]],
  ["a folder that it names", 'load(here / "data")', { "data/big.json": "SECRET" }, [true]],
  ["a folder that it lists", 'glob("data/*")', { "data/big.json": "SECRET" }, [true]],
  [
    "nothing, beside a hidden test's data",
    "",
    { "data/a.json": "SECRET", "test_b.py": `${pytest} # b` },
    [undefined, true],
  ],
])(
  "data that the starter lacks is hidden, where a shared test reads %s",
  async (_, reads, more, hidden) => {
    const tests = { "test_a.py": `${pytest}\n${reads}`, "rows.json": "[]" };
    const { groups, paths, text } = await planned({
      ...under("starter", { "calc.py": "", ...under("tests", tests) }),
      ...under("solution", { "calc.py": "1", ...under("tests", { ...tests, ...more }) }),
    });
    expect(groups.map((group) => group.hidden)).toEqual(hidden);
    expect(paths.filter((path) => text(path) === "SECRET")).toEqual([
      expect.stringMatching(/^hidden-tests/),
    ]);
  },
);

test.each([
  [
    "an Autolab driver",
    { "autograde-Makefile": "", "src/driver.sh": "scores", "src/a.c": "1", "src/a.c-handout": "" },
  ],
  [
    "a check50 problem with a hidden file",
    { ".cs50.yml": "check50: true", "__init__.py": "", "hidden/1.txt": "" },
  ],
])("%s is a hidden group", async (_, files) => {
  expect((await planned(files, { installed: ["check50"] })).groups).toMatchObject([
    { hidden: true },
  ]);
});

test("a script among the unit tests that nothing runs is named", async () => {
  const { notCarried } = await planned({
    "calc.py": "",
    ...under("tests", {
      "test_a.py": `${pytest} # test_used.sh`,
      "test_cli.sh": "",
      "test_used.sh": "",
    }),
  });
  expect(notCarried.match(/\S+(?= looks like a test)/g)).toEqual(["tests/test_cli.sh"]);
});

test.each([
  ['puts("FAIL"); return 0;', true],
  ['puts("FAIL"); return 1;', true],
  ['puts("it failed"); return 1;', false],
])("a driver that ends with %s has its output searched: %s", async (end, isSearched) => {
  const files = { "a.c": "", Makefile: "test:\n\t./test_a\n", "test_a.c": `int main() { ${end} }` };
  expect((await planned(files)).groups[0].command.includes("grep")).toBe(isSearched);
});

test("a test's printed failure counts also where make starts its script", async () => {
  const { groups } = await planned({
    "a.c": "",
    Makefile: "test:\n\tbash go.sh\n",
    "go.sh": "./a || echo FAIL",
  });
  expect(groups[0].command).toContain("grep");
});

test.each([
  ["", "gcc a.c -o a; gcc b.c -o b; true", ["compiles", "tests"]],
  ["set -e\n", "gcc a.c -o a && gcc b.c -o b", ["tests"]],
])(
  "a Gradescope script that starts with %j builds as it does there",
  async (start, build, names) => {
    const { submission, groups } = await planned({
      run_autograder: `${start}cp /autograder/submission/a.c /autograder/submission/b.c .\ngcc a.c -o a\ngcc b.c -o b\npython3 run_tests.py`,
      "run_tests.py": "JSONTestRunner().run(loader.discover('tests'))",
      "tests/test_calc.py": decorated,
    });
    expect([submission.build, groups.map(({ name }) => name)]).toEqual([build, names]);
  },
);

test("tests that only the solution has are hidden", async () => {
  const { groups, paths } = await planned({
    ...under("starter", { "calc.py": "", "test_a.py": pytest }),
    ...under("solution", { "calc.py": "1", "test_a.py": pytest, "test_b.py": pytest }),
  });
  expect(groups.map(({ hidden }) => hidden)).toEqual([undefined, true]);
  expect(paths.filter((path) => path.includes("test_"))).toEqual([
    "tests/test_a.py",
    "hidden-tests/test_b.py",
  ]);
});

test.each([
  [
    "junit",
    {
      "pom.xml": "<dependency><artifactId>gson</artifactId>",
      "src/main/java/A.java": "",
      "src/test/java/ATest.java": "@Test",
    },
    /gson/,
  ],
  [
    "googletest",
    { "CMakeLists.txt": "", "src/a.cpp": "", "gtest/a_gtests.cpp": "TEST(A, DISABLED_b) {}" },
    /1 test as skipped/,
  ],
  [
    "catch2",
    { "CMakeLists.txt": "", "a.cpp": "", "a_test.cpp": '#ifdef ALL\nTEST_CASE("a") {}' },
    /-DALL/,
  ],
  [
    "cargo",
    { "Cargo.toml": "", "src/lib.rs": "#[test]", "tests/a.rs": "#[test]" },
    /within src\/lib.rs/,
  ],
  ["go", { "go.mod": "", "a.go": "", "a_test.go": "func TestA" }, /^$/],
])("a project is graded by %s", async (tests, files, said) => {
  const { groups, notCarried } = await planned(files);
  expect([groups.map((group) => group.tests), notCarried]).toEqual([
    [tests],
    expect.stringMatching(said),
  ]);
});

test.each([
  [{ "notes.txt": "", "a.py": "" }, /holds no tests.*a\.py, notes\.txt/],
  [{ "1.in": "", "1.out": "" }, /no code.*--solution/],
  [
    { ".github/classroom/autograding.json": '{"tests": [{"points": "many"}]}' },
    /autograding\.json: tests\.0\.points/,
  ],
])("%j is refused", async (files, said) => {
  await expect(planned(files)).rejects.toThrow(said);
});

const inStarter = (files) => under("starter", { "calc.py": "", ...files });
const inSolution = (files) => under("solution", { "calc.py": "1", ...files });

test.each([
  [
    "a starter with no tests",
    { ...inStarter({}), ...inSolution({ "test_a.py": pytest }) },
    ["hidden-tests/test_a.py"],
  ],
  [
    "a namesake in another folder",
    {
      ...inStarter({ "tests/test_a.py": pytest }),
      ...inSolution({ "tests/test_a.py": pytest, "tests/extra/test_a.py": pytest }),
    },
    ["hidden-tests/tests/extra/test_a.py", "tests/tests/test_a.py"],
  ],
  [
    "a test that only the starter has",
    { ...inStarter({ "test_a.py": pytest }), ...inSolution({ "test_b.py": pytest }) },
    ["hidden-tests/test_b.py", "tests/test_a.py"],
  ],
  [
    "a folder whose name is one word",
    { "calc.py": "", "tests/test_a.py": pytest, "hiddentests/test_b.py": pytest },
    ["hidden-tests/hiddentests/test_b.py", "tests/tests/test_a.py"],
  ],
  [
    "modules and data that hidden tests use",
    {
      "calc.py": "",
      "tests/test_a.py": `import both\n${pytest}`,
      "tests/test_hidden.py": `import both, big\n${pytest}`,
      "tests/big.py": "open('rows.txt')",
      "tests/rows.txt": "",
      "tests/both.py": "",
    },
    [
      ...["big.py", "both.py", "rows.txt", "test_hidden.py"].map(
        (at) => `hidden-tests/tests/${at}`,
      ),
      ...["tests/tests/both.py", "tests/tests/test_a.py"],
    ],
  ],
])("students get only what they had: %s", async (_, files, expected) => {
  const { paths } = await planned(files);
  expect(paths.filter((path) => /^(hidden-)?tests\/.*\./.test(path)).sort()).toEqual(expected);
});

test("a solution's longer copy of the course's own tests is named", async () => {
  const { notCarried } = await planned({
    ...{ "calc.py": "", "test_a.py": pytest },
    ...inSolution({ "test_a.py": `${pytest}\ndef test_more(): pass` }),
  });
  expect(notCarried).toContain("The solution's test_a.py differs");
});

test("a course for Jest keeps its configuration, and a hidden test's snapshot stays hidden", async () => {
  const code = 'test.each`\n  n\n`("a", () => expect(require("./calc")).toMatchSnapshot());';
  const { groups, paths } = await planned({
    "solution/calc.js": "exports.a = 1;",
    "calc.js": "",
    "calc.test.js": code,
    "hidden.test.js": code,
    ".babelrc": "{}",
    "jest.config.js": "module.exports = {};",
    "__mocks__/fs.js": "",
    "__snapshots__/calc.test.js.snap": "",
    "__snapshots__/hidden.test.js.snap": "",
  });
  expect(groups.map(({ tests }) => tests)).toEqual(["jest", "jest"]);
  expect(paths.filter((path) => path.startsWith("tests/")).toSorted()).toEqual([
    "tests/.babelrc",
    "tests/__mocks__/fs.js",
    "tests/__snapshots__/calc.test.js.snap",
    "tests/calc.test.js",
    "tests/jest.config.js",
  ]);
});

test("a workflow's comparison may have capitals, and an unknown one is refused", async () => {
  const workflow = (method) => ({
    "main.sh": "",
    ".github/workflows/classroom.yml": stringify({
      jobs: {
        grade: {
          steps: [
            {
              uses: "classroom-resources/autograding-io-grader@v1",
              with: { command: "sh main.sh", "expected-output": "3", "comparison-method": method },
            },
          ],
        },
      },
    }),
  });
  expect((await planned(workflow("Exact"))).groups[0].compare).toBe("trimmed");
  await expect(planned(workflow("close"))).rejects.toThrow("comparison-method: must be exact");
});

test("Classroom's time limit for a whole command stays one for all its unit tests", async () => {
  const tests = [1, 2, 3, 4].map((n) => `def test_${n}(): pass\n`).join("");
  const { groups } = await planned({
    ...classroom({ run: "pytest", timeout: 2 }),
    "test_a.py": tests,
  });
  expect(groups[0]).toMatchObject({ totalSeconds: 120, limits: { seconds: 60 } });
});

test("tests with different time limits are groups with the names of their tests", async () => {
  const one = (name, timeout) => ({ name, timeout, run: "./a", output: "x" });
  const { groups } = await planned(
    classroom(one("Part A 1", 1), one("Part A 2", 1), one("Large input", 5)),
  );
  expect(groups.map(({ name }) => name)).toEqual(["Part A", "Large input"]);
});

test.each([
  ["check50", { ".cs50.yml": "check50: true" }],
  ["ok", { "lab.ok": '{"src": ["lab.py"]}', "lab.py": '""">>> 1\n1"""' }],
  ["Otter", { "hw.otter": "{}" }],
])("a course of %s is refused by name where that is not installed", async (name, files) => {
  await expect(planned(files)).rejects.toThrow(new RegExp(`graded by ${name}.*version: 1`, "s"));
});

test("check50 runs its own checks, and a copy of the students' file is not among them", async () => {
  const config =
    "submit50:\n  files: &f\n    - !exclude '*'\n    - !require cash.py\ncheck50:\n  files: *f\n";
  const { submission, groups, paths } = await planned(
    { ".cs50.yml": config, "__init__.py": "import check50", "cash.py": "print(4)" },
    { installed: ["check50"] },
  );
  expect([submission.files, groups[0].tests]).toEqual([
    ["cash.py"],
    expect.stringMatching(/^check50 --dev/),
  ]);
  expect(paths.filter((path) => path.startsWith("checks/")).sort()).toEqual([
    "checks/check50-checks/.cs50.yml",
    "checks/check50-checks/__init__.py",
  ]);
});

test("ok runs its files of tests, and its doctests come from the solution", async () => {
  const { groups } = await planned({
    ok: "",
    "lab.ok": JSON.stringify({ src: ["lab.py"], default_tests: ["twice", "q2"] }),
    "lab.py": "def twice(n): pass",
    "tests/q2.py": "test = {}",
    "tests/optional.py": "test = {}",
  });
  expect(groups).toMatchObject([
    { tests: "doctest", select: ["*.twice"] },
    { tests: "python3 ok --local --score --score-out {results} -q q2" },
  ]);
});

test.each([
  [
    "CalcTest.java",
    'import org.junit.Test;\n@Test void a() {}\n@Ignore("later")\n@Test void b() {}',
    "Ignore",
  ],
  ["tests/a.rs", "#[test]\nfn a() {}\n#[test]\n#[ignore]\nfn b() {}", "ignore"],
  ["a.test.js", "test('a', () => expect(1));\n  xtest('b', () => {});", "xtest"],
  [
    "a_test.cpp",
    '#include "catch.hpp"\nTEST_CASE("a") {}\n#if defined(ALL)\nTEST_CASE("b") {}\n#endif',
    "ALL",
  ],
])("tests that students must switch on are switched on in %s", (path, code, mark) => {
  const switched = (text) => withTestsSwitchedOn({ tree: treeOf({ [path]: text }), versions: [] });
  const now = textOf(switched(code).course.tree, path);
  expect([now.includes(mark), now.split("\n").length]).toEqual([false, code.split("\n").length]);
  // Where few tests are skipped, the instructor means it.
  const first = code.split("\n").find((line) => /test/i.test(line) && !/import/.test(line));
  expect(switched(code.replace(first, `${first}\n${first}`))).toBeUndefined();
});

test("the course's package.json goes where Goldleaf installs from", async () => {
  const { paths } = await planned({
    "package.json": '{ "devDependencies": { "jest": "30" } }',
    "a.js": "",
    "a.test.js": "test('a', () => expect(1));",
  });
  expect(paths).toContain("package.json");
});

describe("nbgrader", () => {
  test("the starter has no answer, hidden test, mark scheme or saved output", async () => {
    const { startersText, groups } = await planned({ "source/ps1/lab.ipynb": labNotebook });
    expect(labNotebook.match(/SECRET/g)).toHaveLength(6);
    expect(startersText("lab.ipynb")).not.toContain("SECRET");
    expect(JSON.parse(startersText("lab.ipynb")).cells[1].source.join("")).toBe(
      "def area(w, h):\n    # YOUR CODE HERE\n    raise NotImplementedError()",
    );
    expect(groups).toMatchObject([
      { name: "lab", points: 10, tests: "unittest" },
      { name: "lab by hand", points: 5, manual: true },
    ]);
  });

  test("notebooks whose names have no Latin letter each keep their tests", async () => {
    const { groups } = await planned({ "Один.ipynb": labNotebook, "Два.ipynb": labNotebook });
    expect(groups.flatMap(({ provide }) => provide ?? [])).toEqual([
      "tests/notebook",
      "tests/notebook_2",
    ]);
  });

  test("the course's own words for a hidden test are read from its settings", async () => {
    const files = { "source/a/lab.ipynb": labNotebook.replaceAll("HIDDEN TESTS", "PRIVATE") };
    await expect(planned({ ...files, "README.md": "" })).rejects.toThrow("may start a hidden test");
    const config = ["begin", "end"]
      .map((side) => `c.ClearHiddenTests.${side}_test_delimeter = '${side.toUpperCase()} PRIVATE'`)
      .join("\n");
    const { startersText } = await planned({ ...files, "nbgrader_config.py": config });
    expect(startersText("lab.ipynb")).not.toContain("SECRET");
  });

  test.each([
    ["no END SOLUTION after it", { "a.ipynb": labNotebook.replace("END SOLUTION", "") }],
    ["several assignments", { "a/a.ipynb": labNotebook, "b/b.ipynb": labNotebook }],
    ["is damaged", { "a.ipynb": labNotebook.slice(0, -9) }],
    ["AUTOTEST", { "a.ipynb": labNotebook.replace("assert area(1, 1) == 1", "### AUTOTEST x") }],
  ])("a refusal says: %s", async (words, files) => {
    await expect(planned(files)).rejects.toThrow(words);
  });

  test("the students' version is refused, since it lacks the hidden tests", async () => {
    const { startersText } = await planned({ "lab.ipynb": labNotebook });
    await expect(planned({ "lab.ipynb": startersText("lab.ipynb") })).rejects.toThrow(
      "students' version",
    );
  });
});

const makeCourse = {
  Makefile: "test: p\n\t./p\ncheck: p\n\t./p 2\ntest-hard: p\n\t./p 3\n",
  "driver.c": "int main() { assert(add(1, 2) == 3); }",
  "add.c": "// TODO",
  "add.h": "",
  "answers.txt": "",
  "solution/add.c": "int add;",
  "solution/answers.txt": "42",
  "staff/notes.txt": "",
};

test("of a course with its own command, students write just what the solution has, and every test target is told", async () => {
  const { groups, paths, notCarried } = await planned(makeCourse);
  expect([groups[0].command, groups[0].hidden]).toEqual(["make -B test check", undefined]);
  expect(paths.filter((path) => path.includes("/")).sort()).toEqual([
    "provided/Makefile",
    "provided/add.h",
    "provided/driver.c",
  ]);
  expect(notCarried).toMatch(/staff\/notes\.txt.*also has test-hard/s);
});

test("a command that uses a hidden test is a hidden group", async () => {
  const { groups, paths, submission } = await planned({ ...makeCourse, "tests/hidden/a.exp": "1" });
  expect([groups[0].hidden, submission]).toEqual([true, { ignore: ["GNUmakefile", "makefile"] }]);
  expect(paths).toContain("grader/tests/hidden/a.exp");
});

const workflowOf = (...lines) => ({
  ".github/workflows/ci.yml": stringify({ jobs: { a: { steps: lines.map((run) => ({ run })) } } }),
});

test.each([
  [{ makefile: "check:\n\t./a\n" }, "make -B check", "provided/makefile"],
  [{ "run_tests.sh": "./a" }, "bash run_tests.sh", "provided/run_tests.sh"],
  [
    {
      ...workflowOf("sudo apt-get install x", "gcc a.c", "./grade.sh", "echo done"),
      "grade.sh": "",
    },
    "gcc a.c && ./grade.sh",
    "provided/grade.sh",
  ],
])(
  "with nothing better, the course's own line is the group: %j",
  async (files, command, script) => {
    const { groups, paths } = await planned({ ...files, "a.c": "", "answer.txt": "" });
    expect([groups[0].command, paths]).toEqual([
      command,
      expect.arrayContaining([script, "provided/answer.txt"]),
    ]);
    expect(paths).not.toContain("provided/a.c");
  },
);

test("tests under .github/ are carried over in place of the docstrings' examples, with the libraries that are imported", async () => {
  const { groups, paths, text, notCarried } = await planned({
    ...workflowOf("pytest .github/test/test_a.py"),
    ".github/test/test_a.py": "def test_a(): pass\n",
    "a.py": 'import numpy\n"""\n>>> 1\n1\n"""',
    "requirements.txt": "numpy>=1\nblack\n",
  });
  expect([groups[0].tests, text("requirements.txt")]).toEqual(["pytest", "numpy>=1\n"]);
  expect([paths, notCarried]).toEqual([
    expect.arrayContaining(["tests/github/test/test_a.py"]),
    expect.stringContaining("also list black"),
  ]);
});

test.each([
  ["pip install a && make || exit 1 # build", ["pip install a", "make || exit 1"], undefined],
  ["if a; then b; fi; c 2>&1 | d", ["if a; then b; fi", "c 2>&1 | d"], undefined],
  ["./a 'x; y' \"b c\"", ["./a 'x; y' \"b c\""], ["./a", "x; y", "b c"]],
  ['./a "$HOME"', ['./a "$HOME"'], undefined],
  ["./a &", ["./a"], undefined],
])("the line %j is taken apart as a shell would", (line, commands, words) => {
  expect([commandsIn(line), plainWords(line)]).toEqual([commands, words]);
});

describe("code that students must not get stays out of the starter", () => {
  const tests = { "test_lists.py": "from lists import merge\ndef test(): assert merge()" };
  const both = { ...tests, "solution/lists.py": "right", "starter/lists.py": "todo" };
  const starterIn = async (files) =>
    (await planned(files)).versions.find(([role]) => role === "starter").slice(1);

  test("earlier submissions in a folder of any name", async () => {
    const earlier = { "fall/ann/lists.py": "a", "fall/bob/lists.py": "b" };
    expect(await starterIn({ ...both, ...earlier })).toEqual(["lists.py"]);
    const { versions } = await planned({ ...tests, "lists.py": "todo", ...earlier });
    expect(versions).toEqual([[undefined, "lists.py"]]);
  });

  test("a file of the solution that the starter's folder lacks", async () => {
    const files = { ...tests, "lists.py": "right", "sort.py": "right", "starter/lists.py": "todo" };
    expect(await starterIn(files)).toEqual(["lists.py"]);
  });

  test("but a package that the code imports is kept", async () => {
    const files = {
      ...both,
      "starter/lists.py": "import given.lists",
      "given/lists.py": "",
      "given/b.py": "",
    };
    expect(await starterIn(files)).toContain("given/b.py");
  });
});
