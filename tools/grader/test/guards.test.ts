// The guards against a wrong grade that nobody is told of. Each has a control that must stay quiet.
import { describe, expect, test } from "vitest";
import { renderGradescope } from "../src/lms/gradescope/results-file.ts";
import { renderFeedback } from "../src/report/html/feedback.tsx";
import { studentView } from "../src/report/student-view.ts";
import { statuses } from "./helpers.ts";
import { assignmentIn, checkWith, classWith, standIn, upper, verifyWith } from "./stand-in.ts";

/** An assignment whose tests report whatever `main` returns. */
const reporting = (solution, files = {}) =>
  assignmentIn(
    {
      solution: "solution",
      submission: { run: undefined },
      groups: [{ name: "unit", points: 6, provide: "tests", tests: "js run {results}" }],
    },
    {
      "tests/run": `const { text = "", ...rest } = new Function(files.main ?? "return {}")(); return { ...rest, results: [Buffer.from(text)] }`,
      "solution/main": solution,
      ...files,
    },
  );
const says = (text, rest = {}) => `return ${JSON.stringify({ text, ...rest })}`;
const junit = (...cases) => `<testsuite name="s">${cases.join("")}</testsuite>`;
const passed = (name, className = "C") => `<testcase name="${name}" classname="${className}"/>`;
const failed = (name, className = "C") =>
  `<testcase name="${name}" classname="${className}"><error message="boom"/></testcase>`;

describe("the tests are steady", () => {
  const counted = (text) =>
    `globalThis.turn = (globalThis.turn ?? 0) + 1; return { text: ${text} }`;

  test.for([
    ["name", '"1..1\\nok 1 - adds " + turn + "\\n"', /only one of them has the test "adds \d+"/],
    ["verdict", '"1..1\\n" + (turn % 2 ? "ok" : "not ok") + " 1 - adds\\n"', /"adds" \w+ in one/],
  ])("a %s that changes from run to run is refused", async ([, text, message]) => {
    await expect(verifyWith(reporting(counted(text)))).rejects.toThrow(message);
    await expect(classWith(reporting(counted(text)), { s: "" })).rejects.toThrow(message);
  });

  test("a regrade makes none of the guards' runs again", async () => {
    const [hw, machine] = [reporting(says(junit(passed("a")))), standIn()];
    await classWith(hw, { s: `${says(junit(passed("a")))};` }, { machine });
    expect(machine.runs.length).toBe(4);
    await classWith(hw, { s: `${says(junit(passed("a")))};` }, { machine });
    expect(machine.runs.length).toBe(4);
  });
});

describe("the tests can fail", () => {
  test("a solution among the provided files is named", async () => {
    const right = says(junit(passed("a")));
    const { json } = await classWith(reporting(right, { "tests/main": right }), { s: "wrong" });
    expect(json.warnings).toEqual([
      expect.stringMatching(/an empty submission earns full marks; .*tests\/main is copied over/),
    ]);
  });

  test.for([
    [upper, [expect.stringContaining("the starter files earn full marks")]],
    ['return "ONE\\n"', []],
  ])("with the starter %j, verify warns %j", async ([starter, warnings]) => {
    const machine = standIn();
    const files = { "solution/main": upper, "starter/main": starter };
    await verifyWith(assignmentIn({ solution: "solution", starter: "starter" }, files), {
      machine,
    });
    expect(machine.warnings).toEqual(warnings);
  });
});

describe("no unexplained failure", () => {
  const listed = [passed("stack/adds"), passed("queue", "D")];

  test.for([
    ["a parent test", failed("stack")],
    ["a class's fixture", failed("tearDownClass (C)", "")],
    ["a class", failed("classMethod")],
  ])("a failure of %s fails the tests under it, and no other", async ([, parent]) => {
    const hw = reporting(says(junit(...listed)));
    const result = await checkWith(hw, says(junit(...listed, parent), { exitCode: 1 }));
    expect([result.score, statuses(result)]).toEqual([3, ["crashed", "passed"]]);
  });

  test("a failing exit that no test explains leaves no score, and fails on Gradescope", async () => {
    const hw = reporting(says(junit(...listed)));
    const result = await checkWith(hw, says(junit(...listed), { exitCode: 1 }));
    expect([result.score, statuses(result)]).toEqual([null, ["error", "error"]]);
    const { tests } = JSON.parse(renderGradescope(result.report.results[0], {}));
    expect(tests.map(({ status }) => status)).toContain("failed");
  });

  test.for([
    ["the student's own failed test", 0, [failed("mine", "Mine")]],
    ["the same exit with the solution", 1, []],
  ])("%s explains it", async ([, exitCode, own]) => {
    const hw = reporting(says(junit(...listed), { exitCode }));
    const result = await checkWith(hw, `${says(junit(...listed, ...own), { exitCode: 1 })};`);
    expect(result.score).toBe(6);
  });
});

describe("no silent zero", () => {
  const hw = (files) =>
    assignmentIn(
      {
        submission: { files: ["main.js"], run: "js main.js" },
        ...(files && { starter: "starter" }),
      },
      files,
    );
  const breaksOnAnyOther = (then) =>
    `if (Object.keys(files).length > 1) return { exitCode: 1 }; ${then}`;

  test("a scratch file that costs every point is left out, with a note", async () => {
    const result = await checkWith(hw(), { "main.js": breaksOnAnyOther(upper), "code.js": "" });
    expect(result).toMatchObject({ score: 10, attention: [] });
    expect(result.notes).toEqual([expect.stringContaining("Graded without code.js")]);
  });

  test("a file that a kept one names is not stray", async () => {
    const main = `${breaksOnAnyOther(upper)} // require("./code.js")`;
    const result = await checkWith(hw(), { "main.js": main, "code.js": "" });
    expect(result).toMatchObject({ score: 0, notes: [] });
  });

  test("an error that names a stray file needs attention", async () => {
    const main = 'return { exitCode: 1, stderr: "co" + "de.js:1: error: no" }';
    const { attention } = await checkWith(hw(), { "main.js": main, "code.js": "" });
    expect(attention).toEqual([expect.stringContaining("An error names code.js")]);
  });

  test("the untouched starter beside other code needs attention", async () => {
    const files = { "main.js": "// TODO\r\n", "main (1).js": upper };
    const { attention } = await checkWith(hw({ "starter/main.js": "// TODO\n" }), files);
    expect(attention).toEqual([expect.stringContaining("If your work is in main (1).js")]);
  });

  test("a plain wrong answer beside a scratch file needs none", async () => {
    const result = await checkWith(hw(), { "main.js": 'return "no"', "code.js": "" });
    expect(result).toMatchObject({ score: 0, notes: [], attention: [] });
  });
});

describe("formats of results", () => {
  const json = (...tests) => says(JSON.stringify({ tests }));

  test("a score with no maximum is out of the solution's score", async () => {
    const hw = reporting(json({ name: "a", score: 5 }, { score: 1 }));
    const result = await checkWith(hw, json({ name: "a", score: 0 }, { score: 1 }));
    expect([result.score, result.checks.map(({ name }) => name)]).toEqual([1, ["a", "test 2"]]);
  });

  test("what a student prints before TAP does not change its format", async () => {
    const tap = "1..1\nok 1 - a\n";
    const printed = '{"tests": [1, 2]}\n';
    expect((await checkWith(reporting(says(tap)), says(printed + tap))).score).toBe(6);
  });

  test("the summary of `go test` is not TAP", async () => {
    const hw = reporting(says("ok  \tcalc\t0.002s\n"));
    await expect(verifyWith(hw)).rejects.toThrow("no test is reported");
  });

  test("a test that is hidden for good stays out of released feedback", async () => {
    const tests = (score) =>
      ["hidden", "after_due_date"].map((visibility) => ({
        name: `is-${visibility}`,
        score,
        max_score: 1,
        visibility,
      }));
    const { report } = await classWith(reporting(json(...tests(1))), { s: json(...tests(0)) });
    const page = renderFeedback(studentView(report.results[0], true));
    expect(page).toContain("is-after_due_date");
    expect(page).not.toContain("is-hidden");
    expect(page).toContain("1 test that is not shown");
  });
});
