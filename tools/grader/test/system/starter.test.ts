import { expect, test } from "vitest";
import { folder, grade, graded, need } from "../helpers.ts";

test.for([
  ["c", "gcc"],
  ["cpp", "g++"],
  ["java", "javac"],
  ["python", "python3"],
  ["node", "node"],
  ["rust", "rustc"],
  ["go", "go"],
])("a new assignment in %s passes verify and audit", async ([language, tool], context) => {
  need(context, tool);
  const cwd = folder();
  await grade(cwd, ["new", "hw", "--language", language]);
  expect(await grade(cwd, ["verify", "hw"])).toMatchObject({ exitCode: 0 });
  const { exitCode, report } = await graded(cwd, ["audit", "hw"]);
  expect([exitCode, ...report.results.map(({ score }) => score)]).toEqual([0, 10, 8]);
  const [right, wrong] = report.results.map(({ checks }) => checks.at(-1));
  expect([right.status, wrong.status]).toEqual(["passed", "wrong-output"]);
});
