// `tests`, `alone`, `mutants` and `deduct`, on the stand-in machine. The recipes in
// system/recipes.test.ts try them with the real tools.
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFolder } from "../../../packages/base/src/write-tree.ts";
import { describeRefusal } from "../src/cli/refusals.ts";
import { readTestResults } from "../src/compare/test-results/formats.ts";
import { studentCopy } from "../src/export/student.ts";
import { renderGradescope } from "../src/lms/gradescope/results-file.ts";
import { renderFeedback } from "../src/report/html/feedback.tsx";
import { studentView } from "../src/report/student-view.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { folder, statuses } from "./helpers.ts";
import { assignmentIn, checkWith, classWith, standIn } from "./stand-in.ts";

const outcomes = (text) =>
  readTestResults([Buffer.from(text)])
    .tests.map(({ name, outcome }) => `${name} ${outcome}`)
    .join(", ");

test.each([
  [
    '<testsuite><testcase name="a &amp; b"/><testcase name="c"><error/></testcase><testcase name="d"><skipped/></testcase></testsuite>',
    "a & b passed, c error, d skipped",
  ],
  [
    '<testsuites failures="9"><testcase name="top"/><testsuite name="s"><testsuite name="t"><testcase name="007"><failure/><failure/></testcase></testsuite></testsuite></testsuites>',
    "top passed, 007 failed",
  ],
  [
    '<testsuites><testsuite><testcase name="DISABLED_x" status="notrun"/></testsuite></testsuites>',
    "DISABLED_x skipped",
  ],
  [
    '<testsuites><testsuite name="a"><testcase name="ran" time="0.001"/><testcase name="never" time="0"/></testsuite><testsuite name="vitest unhandled errors"><testcase name="Error"><error/></testcase></testsuite></testsuites>',
    "ran passed, Error error",
  ],
  [
    '<testsuites name="vitest tests"><testsuite><testcase name="never" time="0"/></testsuite></testsuites>',
    "",
  ],
  ['<testsuites><testsuite><testcase name="a"/><testcase name="b">', ""],
  [
    "TAP version 13\n1..4\nok 1 - a # time=1.2ms\nnot ok 2 - b\nok 3 - c # SKIP later\nnot ok 4 - d # TODO\n",
    "a passed, b failed, c skipped, d skipped",
  ],
  ["1..3\r\nok 1\r\nnot ok 2\r\n", "test 1 passed, test 2 failed"],
  [
    "# Subtest: s\n    ok 1 - a\n    not ok 2 - b\n    1..2\nnot ok 1 - s\n1..1\n",
    "a passed, b failed",
  ],
  ["# Subtest: s\n    ok 1 - a\n    1..1\nnot ok 1 - s\n1..1\n", "a failed"],
  [
    "# one\nok 1 - x == 1 for: 1 == 1\n# one\nnot ok 2 - y == 1 for: 2 == 1\n# two\nok 3 - z for: true\n1..3\n",
    "one failed, two passed",
  ],
  ["# one\nok 1 - x == 1 for: 1 == 1\n# two\nok 2 - z for: true\n", "one passed"],
  [
    'Hi! {"tests": [{"name": "a", "score": 2, "max_score": 2}, {"name": "b", "score": 0, "max_score": 0, "status": "failed"}]}',
    "a passed, b failed",
  ],
  ['{"tests": [{"name": "a", "score": 2', ""],
])("%j is read as %j", (text, expected) => {
  expect(outcomes(text)).toBe(expected);
});

/** A runner of the tests a, b and c. `main` says how each ends: ok, not ok, skip, or by ending the run. */
const runner = `const ends = JSON.parse(files.main), lines = [];
for (const name of ["a", "b", "c"].filter((one) => one === (env.TEST_NAME ?? one))) {
  if (typeof ends[name] === "object") return { ...ends[name], results: [Buffer.from(lines.join(""))] };
  lines.push(ends[name] === "skip" ? "ok - " + name + " # SKIP\\n" : (ends[name] ?? "ok") + " - " + name + "\\n");
}
return { results: [Buffer.from(lines.join(""))] };`;
const unit = { name: "unit", points: 6, provide: "tests", tests: "js run {results}" };
const withTests = (keys = {}, files = {}) =>
  assignmentIn(
    { solution: "sol", groups: [{ ...unit, ...keys }] },
    { "tests/run": runner, "sol/main": "{}", ...files },
  );
const alone = { alone: unit.tests };

test.each([
  [{}, { b: "not ok" }, 4, ["passed", "wrong-output", "passed"]],
  [{}, { b: "skip" }, 4, ["passed", "wrong-output", "passed"]],
  [{}, { b: { exitCode: 0 } }, 2, ["passed", "crashed", "crashed"]],
  [{}, { a: { limit: "cpu" } }, 0, ["timed-out", "timed-out", "timed-out"]],
  [alone, { a: { limit: "cpu" } }, 4, ["timed-out", "passed", "passed"]],
  [alone, { b: { signal: "SIGSEGV" }, c: "not ok" }, 2, ["passed", "crashed", "wrong-output"]],
  [{ weights: { a: 4 } }, { a: "not ok" }, 2, ["wrong-output", "passed", "passed"]],
])("under %j, tests that end as %j score %i", async (keys, ends, score, expected) => {
  const result = await checkWith(withTests(keys), JSON.stringify(ends));
  expect([result.score, statuses(result)]).toEqual([score, expected]);
});

const reports = (text) => `return { results: [Buffer.from(${JSON.stringify(text)})] }`;
const ownRunner = { tests: "js main {results}" };

test.each([
  [ownRunner, reports("<testsuite><testcase"), "the XML is cut off"],
  [ownRunner, "return { results: 'too-large' }", "larger than 16 MiB"],
  [ownRunner, "", "no test is reported"],
  [
    ownRunner,
    "return { signal: 'SIGSEGV', results: [Buffer.from('ok 1 - a\\n')] }",
    "segmentation fault",
  ],
  [{ alone: "js other {results}" }, "{}", '"alone" does not report the test a'],
  [{}, '{"b": "not ok"}', "the solution fails unit/b"],
])("trouble with the solution's tests stops a class: %#", async (keys, main, message) => {
  const grading = classWith(withTests(keys, { "sol/main": main }), { ann: "{}" });
  expect(await grading.catch((error) => describeRefusal(error) ?? error.message)).toContain(
    message,
  );
});

test("a student's results cannot add tests, pass one for its twin, or be too large", async () => {
  const dir = withTests(ownRunner, { "sol/main": reports("ok - twin\nok - twin\nok - other\n") });
  const score = async (main) => (await checkWith(dir, main)).score;
  expect(await score(reports("ok - twin\nok - other\nok - mine\n"))).toBe(3);
  expect(await score("return { results: 'too-large' }")).toBe(0);
});

test("the students' copy stores the list of tests, and grades without the solution", async () => {
  const copy = join(folder(), "copy");
  writeFolder(copy, (await studentCopy(openAssignment(withTests(alone)), standIn(), "")).tree);
  expect(statuses(await checkWith(copy, '{"a": {"exitCode": 0}}'))).toEqual([
    "crashed",
    "passed",
    "passed",
  ]);
});

test("no copy is made if `alone` cannot run one of the tests", async () => {
  const files = { "tests/some": `if (env.TEST_NAME === "c") return ""; ${runner}` };
  const dir = withTests({ alone: "js some {results}" }, files);
  await expect(studentCopy(openAssignment(dir), standIn(), "")).rejects.toThrow(
    '"alone" does not report the test c',
  );
});

test.each([
  ["lib.py", 1.5],
  ["other.py", 0],
])("a linter's one finding about lib.py, when %s was handed in, leaves %d", async (name, score) => {
  const groups = [{ name: "style", points: 2, command: "js lint lib.py", deduct: 0.5 }];
  const lint = "return { exitCode: 1, stdout: 'lib.py:1:1: E902\\n' }";
  const dir = assignmentIn({ groups, submission: { provide: "given" } }, { "given/lint": lint });
  expect((await checkWith(dir, { main: "", [name]: "x" })).score).toBe(score);
});

test("Gradescope's weights, part credit and visibility hold, and the solution's are the ones that count", async () => {
  const results = (score, more) =>
    reports(
      JSON.stringify({
        tests: [
          { name: "open", max_score: 2, score },
          { name: "COVERT", max_score: 4, score: 2 * score, output: "COVERT", ...more },
        ],
      }),
    );
  const groups = [
    { ...unit, ...ownRunner },
    { name: "other", points: 0, command: "js main" },
  ];
  const dir = assignmentIn(
    { solution: "sol", groups },
    { "tests/x": "", "sol/main": results(2, { visibility: "hidden" }) },
  );
  const { score, report } = await checkWith(dir, results(1, {}));
  const [result] = report.results;
  const page = renderFeedback(studentView(result, false));
  expect([score, page.includes("COVERT"), page.match(/>1\/2</g).length]).toEqual([3, false, 2]);
  expect(JSON.parse(renderGradescope(result, 0)).tests[1]).toMatchObject({
    visibility: "hidden",
    score: 2,
  });
  const { dropped, tree } = await studentCopy(openAssignment(dir), standIn(), "");
  expect([dropped.at(-1), tree.has("tests/x")]).toEqual([
    "the group unit, whose files hold hidden tests",
    false,
  ]);
});

const build =
  "return files.lib === undefined || files.lib.includes('broken') ? { exitCode: 1 } : ''";
const catches = (...bugs) =>
  `return { stdout: files.lib + " main.js:1", exitCode: Number(${JSON.stringify(bugs)}.some((bug) => files.lib.includes(bug))) }`;
const withBugs = (files = {}) =>
  assignmentIn(
    {
      solution: "sol",
      submission: { build: "js build", provide: "given" },
      groups: [{ name: "bugs", points: 4, mutants: "bugs", command: "js main.js" }],
    },
    {
      "given/build": build,
      "bugs/correct/lib": "COVERT",
      "bugs/one/lib": "COVERT one",
      "bugs/two/lib": "COVERT two",
      "sol/main.js": catches("one", "two"),
      ...files,
    },
  );

test.each([
  [{ "main.js": catches("one", "two") }, 4],
  [{ "main.js": catches("one"), lib: "two" }, 2],
  [{ "main.js": catches() }, 0],
  [{ "main.js": catches("") }, 0],
])(
  "a student's tests earn a share for each bug that they catch, and show none of the code: %#",
  async (files, score) => {
    const result = await checkWith(withBugs(), files);
    expect([result.score, JSON.stringify(result.json).includes("COVERT")]).toEqual([score, false]);
  },
);

test("tests that reject the correct code are shown their own line", async () => {
  const { checks } = await checkWith(withBugs(), { "main.js": catches("") });
  expect(checks[0]).toMatchObject({
    message: expect.stringContaining("with correct code"),
    log: expect.stringMatching(/^main.js:1: return/),
  });
});

test("a bug that does not build is the assignment's fault", async () => {
  await expect(checkWith(withBugs({ "bugs/two/lib": "broken" }), "")).rejects.toThrow(
    "the bug two does not build",
  );
});

test.each([
  [{ stdout: "a\n\nb\n", stderr: "not counted\n", exitCode: 1 }, 4],
  [{ stdout: "a\n".repeat(99), exitCode: 1 }, 0],
  [{ stdout: "a remark\n" }, 5],
  [{ stderr: "the linter broke\n", exitCode: 1 }, 0],
  [{ stdout: "a\n", signal: "SIGSEGV" }, 0],
  [{ stdout: "a\n", exitCode: 139 }, 0],
  [{ stdout: "a\n", limit: "cpu" }, 0],
])("under deduct, a linter that ends as %j leaves %i points", async (ending, score) => {
  const dir = assignmentIn({
    groups: [{ name: "style", points: 5, command: "js main", deduct: 0.5 }],
  });
  expect((await checkWith(dir, `return ${JSON.stringify(ending)}`)).score).toBe(score);
});
