// The loop that decides who loses a point, and the guards around it, with a scripted framework.
import { describe, expect, test } from "vitest";
import { withGrader } from "../src/grading/grader.ts";
import { runChecks } from "../src/grading/run-checks.ts";
import { withoutBlanks } from "../src/lms/gradescope/without-blanks.ts";
import { studentView } from "../src/report/student-view.ts";
import { scoreResults } from "../src/score/score.ts";
import { prepareClass } from "../src/workflows/class.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { statuses } from "./helpers.ts";
import { failing, scriptedAssignment, useScriptedFramework } from "./scripted-framework.ts";
import { checkWith, classWith, standIn, treeOf, verifyWith } from "./stand-in.ts";

useScriptedFramework();

const [ok, wrong, crashed, late] = ["passed", "wrong-output", "crashed", "timed-out"];
const crash = { signal: "SIGSEGV" };
const hang = { limit: "cpu" };
const check = (script, hw = scriptedAssignment(), options = {}) =>
  checkWith(hw, `${JSON.stringify(script)} `, options);
const plainRuns = ({ runs }) => runs.filter(({ job }) => job.argv.join(" ").includes("js plain"));

test("once the time for all the tests is used up, the rest are not run", async () => {
  const script = { b: { stop: { ...hang, cpuSeconds: 5 } } };
  const run = (totalSeconds) => check(script, scriptedAssignment({}, { totalSeconds }));
  expect(statuses(await run(5))).toEqual([ok, late, late, late]);
  expect(statuses(await run(6))).toEqual([ok, late, ok, ok]);
});

test.for([
  ["nothing goes wrong", {}, [ok, ok, ok, ok]],
  ["a test fails", { b: failing() }, [ok, wrong, ok, ok]],
  ["a test raises", { b: failing("boom", "error") }, [ok, crashed, ok, ok]],
  ["a test crashes", { a: { stop: crash } }, [crashed, ok, ok, ok]],
  ["two tests hang", { a: { stop: hang }, c: { stop: hang } }, [late, ok, late, ok]],
  ["a test exits with 0", { d: { stop: {}, isExit: true } }, [ok, ok, ok, crashed]],
  ["a test skips itself", { c: { end: { isSkipped: true } } }, [ok, ok, wrong, ok]],
  ["a class's set-up fails", { K: failing() }, [wrong, wrong, ok, ok]],
  ["a class's set-up hangs", { K: { stop: hang } }, [late, late, ok, ok]],
  ["a class's clean-up crashes", { K: { stopAfter: crash } }, [crashed, crashed, ok, ok]],
  ["a file does not load", { f: failing("no", "error") }, [crashed, crashed, crashed, ok]],
  ["a file hangs as it loads", { g: { stop: hang } }, [ok, ok, ok, late]],
  [
    "a file does not build",
    { unbuilt: { g: "g:1: error: no" }, d: { plainly: "nothing" } },
    [ok, ok, ok, "build-failed"],
  ],
  ["a test is not reported", { b: { isLost: true, plainly: "not ok" } }, [ok, crashed, ok, ok]],
  [
    "earlier tests used up the memory",
    { c: { stop: { limit: "memory", unlessFirst: true } } },
    [ok, ok, ok, ok],
  ],
  ["a test uses up the memory", { c: { stop: { limit: "memory" } } }, [ok, ok, "memory-limit", ok]],
  [
    "names come from the student's code",
    { a: { shownAs: "x" }, b: { shownAs: "x", ...failing() } },
    [ok, wrong, ok, ok],
  ],
  [
    "a row gets the name of the next",
    { a: { shownAs: "b", ...failing() }, b: { shownAs: "x" } },
    [wrong, ok, ok, ok],
  ],
  ["a test with such a name hangs", { a: { shownAs: "x", stop: hang } }, [late, ok, ok, ok]],
  [
    "a line is cut off by a kill",
    { a: { raw: '{"event": "en', stop: crash } },
    [crashed, ok, ok, ok],
  ],
])("when %s, the verdicts are right", async ([, script, expected]) => {
  expect(statuses(await check(script))).toEqual(expected);
});

test.for([
  [
    Array(10)
      .fill(0.1)
      .reduce((sum, part) => sum + part),
    1,
    ok,
  ],
  [0.5, 0.5, wrong],
  [-3, 0, wrong],
  [7, 1, ok],
])("a test of weight 1 that gives itself %d earns %d", async ([score, earned, status]) => {
  const scoring = { a: { about: { weight: 1 }, end: { score } } };
  const full = { a: { about: { weight: 1 }, end: { score: 1 - 1e-16 } } };
  const result = await check(scoring, scriptedAssignment(full, { points: 1 }));
  expect([result.score, statuses(result)[0]]).toEqual([earned, status]);
});

describe("no test is lost", () => {
  test.for([
    [{ b: { isLost: true } }, /runs 1 test that Goldleaf would leave out: b\./],
    [{ g: { isLost: true } }, /would leave out: d\./],
    [{ c: { end: { isSkipped: true }, plainly: "ok" } }, /would leave out: c\./],
    [{ c: { plainly: "skip" } }, /Goldleaf runs the test c, but Scripted's own command skips it/],
    [{ c: { plainly: "not ok" } }, /the test c passes in Goldleaf, but fails under/],
    [{ c: { ...failing(), plainly: "ok" } }, /the test c fails in Goldleaf, but passes under/],
    [{ c: { stop: {}, plainly: "ok" } }, /the test c ends early\n.*the solution passes 4 tests/],
  ])("a solution that runs as %j is refused", async ([solution, message]) => {
    const hw = scriptedAssignment(solution);
    for (const run of [() => verifyWith(hw), () => classWith(hw, { ann: "{}" })]) {
      const error = await run().catch((thrown) => thrown);
      expect(error.message).toMatch(message);
      expect(error.message).toContain("\n  tests: js plain {results}");
    }
  });

  test("the offered line warns that it would lose the tests' visibility", async () => {
    const hw = scriptedAssignment({ a: { about: { visibility: "hidden" } }, b: { isLost: true } });
    await expect(verifyWith(hw)).rejects.toThrow("move hidden tests to a hidden group");
  });

  test.for([
    [{}, []],
    [
      { plain: { exitCode: 127, stdout: "no such tool" } },
      [/unchecked.*reports no test\nno such tool/],
    ],
    [{ plain: hang }, [/unchecked.*did not finish/]],
    [{ d: { plainly: "nothing" } }, [/unchecked.*does not report d/]],
  ])("with %j, grading goes on, and staff read %s", async ([solution, warnings]) => {
    const { score, json } = await classWith(scriptedAssignment(solution), { ann: "{} " });
    expect([score, json.warnings ?? []]).toEqual([
      4,
      warnings.map((text) => expect.stringMatching(text)),
    ]);
  });

  test("the plain command runs once for a class, however many groups select from the tests", async () => {
    const machine = standIn();
    await classWith(
      scriptedAssignment({}, { select: ["K"] }),
      { ann: "{} ", bo: "{}  " },
      { machine },
    );
    expect(plainRuns(machine)).toHaveLength(1);
  });
});

test.for([
  [{ about: { visibility: "VISIBLE" } }, 'the visibility of b is "VISIBLE"'],
  [{ about: { weight: "two" } }, 'the weight of b is "two"'],
  [{ raw: '{"event": "end", "score": NaN}\n' }, "this report is not JSON"],
])("no event is dropped: %j is named", async ([b, message]) => {
  await expect(verifyWith(scriptedAssignment({ b }))).rejects.toThrow(message);
  const { score, attention } = await check({ b });
  expect([score, attention]).toEqual([null, [expect.stringContaining(message)]]);
});

describe("skips are visible", () => {
  const skipped = { end: { isSkipped: true } };

  test.for([
    [{ b: skipped }, "b", 3],
    [{ K: skipped }, "a, b", 2],
    [{ d: { isLost: true, plainly: "skip" } }, "d", 3],
  ])("verify and class name what %j skips", async ([solution, names, checks]) => {
    const [hw, machine] = [scriptedAssignment(solution), standIn()];
    const warning = `group unit: the solution skips these tests, so they count for nobody: ${names}`;
    await verifyWith(hw, { machine });
    expect(machine.warnings).toContain(warning);
    const result = await classWith(hw, { ann: "{}" });
    expect([result.json.warnings, result.checks.length]).toEqual([[warning], checks]);
  });

  test("a skip for want of a library is refused", async () => {
    const hw = scriptedAssignment({ g: { end: { isSkipped: true, lacks: "numpy" } } });
    await expect(verifyWith(hw)).rejects.toThrow(
      "g is skipped because the sandbox does not have numpy",
    );
  });
});

describe("a second opinion", () => {
  const lost = { b: { isLost: true } };

  test.for([
    ["is not reported", lost, [ok, "error", ok, ok]],
    ["does not load", { g: { ...failing("no", "error"), plainly: "ok" } }, [ok, ok, ok, "error"]],
    ["does not build", { unbuilt: { g: "error" } }, [ok, ok, ok, "error"]],
  ])(
    "a test that %s, and that the plain command passes, leaves no score",
    async ([, script, expected]) => {
      const result = await check(script);
      expect([result.score, statuses(result)]).toEqual([null, expected]);
      expect(result.attention).toEqual([expect.stringContaining("own command passes this test")]);
      const { checks } = studentView(result.report.results[0], true);
      expect(checks.find(({ status }) => status === "error").cause).toEqual({ kind: "not-graded" });
    },
  );

  test.for([
    ["a wrong answer", { b: { ...failing(), plainly: "ok" } }],
    ["a time-out", { ...lost, c: { stop: hang } }],
    ["a memory limit", { g: { stop: { limit: "memory" } } }],
    ["the student's own exit", { g: { stop: {}, isExit: true, plainly: "ok" } }],
  ])("it is not asked after %s", async ([, script]) => {
    const machine = standIn();
    const { score } = await check(script, scriptedAssignment(), { machine });
    expect([score === null, plainRuns(machine).length]).toEqual([false, 1]);
  });

  test("it runs as secretly as the group", async () => {
    const machine = standIn();
    await check(lost, scriptedAssignment({}, { hidden: true }), { machine });
    expect(plainRuns(machine).map(({ secret }) => secret)).toEqual([true, true]);
  });

  test("on Gradescope the test stays failed, the score is exact, and staff are told", async () => {
    const assignment = openAssignment(scriptedAssignment({}, { points: 10, select: ["f"] }));
    const plan = { groups: assignment.groups, seed: "", required: {} };
    const told = [];
    const run = await withGrader(assignment, standIn(), plan, async (grader) => {
      const prepared = await prepareClass(plan.groups, grader);
      const groups = prepared.map((group) => withoutBlanks(group, (text) => told.push(text)));
      const program = grader.programOf(treeOf({ main: JSON.stringify(lost) }));
      return runChecks(program, { groups, workers: 1 }, grader);
    });
    expect(scoreResults(run.groups).total.score).toBe(6.67);
    expect(run.groups[0].results[1]).toMatchObject({
      status: crashed,
      cause: { kind: "test-unreported" },
    });
    expect(told).toEqual([
      expect.stringMatching(/^unit\/b counts as failed: .*own command passes/),
    ]);
  });
});
