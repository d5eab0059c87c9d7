import fc from "fast-check";
import { expect, test } from "vitest";
import { renderCsv } from "../src/report/csv.ts";
import { renderFeedback } from "../src/report/html/feedback.tsx";
import { studentView } from "../src/report/student-view.ts";
import { addUp, scoreResults } from "../src/score/score.ts";
import { statuses } from "./helpers.ts";
import { assignmentIn, casesOf, checkWith, upper } from "./stand-in.ts";

const shares = (points, passed, total, other = "crashed") =>
  Array.from({ length: total }, (_, i) => ({
    points: points / total,
    status: i < passed ? "passed" : other,
    credit: Number(i < passed),
  }));

test.each([
  [shares(10, 7, 7), 10, 10],
  [shares(10, 1, 3), 3.33, 10],
  [shares(1, 199, 200), 0.99, 1],
  [shares(10, 1, 2, "skipped"), 5, 5],
  [shares(10, 1, 2, "error"), null, 10],
  [[...shares(5, 1, 1), ...shares(0, 0, 1)], 5, 5],
])("scores add up: %#", (some, score, maxScore) => {
  expect(addUp(some)).toEqual({ score, maxScore });
});

test("a group's points go by its checks' weights and credits", () => {
  const results = [
    { weight: 3, credit: 1, status: "passed" },
    { weight: 1, credit: 0.5, status: "wrong-output" },
    { weight: 0, credit: 0, status: "crashed" },
  ];
  const { total, checks } = scoreResults([{ group: { points: 8 }, results }]);
  expect(total).toEqual({ score: 7, maxScore: 8 });
  expect([...checks.values()]).toEqual([
    { score: 6, maxScore: 6, counts: true },
    { score: 1, maxScore: 2, counts: true },
    { score: 0, maxScore: 0, counts: false },
  ]);
});

test("only full credit gives full marks, and no score is below 0", () => {
  const result = fc.record({
    weight: fc.integer({ min: 1, max: 999 }),
    credit: fc.constantFrom(0, 0.999, 1),
  });
  const property = fc.property(
    fc.integer({ min: 1, max: 50 }),
    fc.array(result, { minLength: 1 }),
    (points, results) => {
      const { total } = scoreResults([{ group: { points }, results }]);
      expect([total.maxScore, total.score >= 0]).toEqual([points, true]);
      expect(total.score === points).toBe(results.every(({ credit }) => credit === 1));
    },
  );
  fc.assert(property, { seed: 3 });
});

test("feedback and grades.csv show the same figure", async () => {
  const third = (name) => ({ name, points: 10, cases: "thirds" });
  const groups = [
    third("a"),
    third("b"),
    third("c"),
    { name: "h", points: 0, hidden: true, cases: "cases" },
  ];
  const thirds = casesOf("thirds", { x: ["x", "X"], y: ["y", "no"], z: ["z", "no"] });
  const { report } = await checkWith(assignmentIn({ groups }, thirds), upper);
  expect(renderCsv(report)).toContain("\ns,10,30,3.33,3.33,3.33,0");
  expect(renderFeedback(studentView(report.results[0], false))).toContain(">10/30<");
});

test("a missing file is a note, which report.json lists among the checks", async () => {
  const result = await checkWith(
    assignmentIn({ submission: { files: ["main", "README"] } }),
    upper,
  );
  expect([result.score, statuses(result)]).toEqual([10, ["passed", "passed", "missing-file"]]);
  expect(result.checks[2]).toMatchObject({ group: "files", name: "README", maxScore: 0 });
});

test("a command group is passed by exit status 0, and costs only the points that it has", async () => {
  const groups = [
    { name: "passes", points: 2, command: "js main" },
    { name: "note", points: 0, command: "js fails" },
    { name: "fails", points: 3, command: "js fails" },
  ];
  const files = { main: "", fails: "return { stdout: 'why', exitCode: 1 }" };
  const result = await checkWith(assignmentIn({ groups, submission: { run: undefined } }), files);
  expect([result.score, result.maxScore, result.checks[1].log]).toEqual([2, 5, "why"]);
});

test("a failed build fails every check, and runs none", async () => {
  const dir = assignmentIn({ submission: { build: "js build" } });
  const result = await checkWith(dir, {
    main: upper,
    build: "return { stderr: 'main:2: error: no', exitCode: 1 }",
  });
  expect([result.score, statuses(result)]).toEqual([0, ["build-failed", "build-failed"]]);
  expect(result.build).toMatchObject({
    message: expect.stringMatching(/^the code did not compile: main:2: /),
    source: { file: "main", line: 2 },
  });
});
