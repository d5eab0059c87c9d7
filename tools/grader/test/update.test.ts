// `grade verify --update` changes nothing unless it can go through with all of it.
import { expect, test } from "vitest";
import { listFiles } from "../../../packages/base/src/tree.ts";
import { read, statuses } from "./helpers.ts";
import { assignmentIn, upper, verifyWith } from "./stand-in.ts";

const reference = "js {assignment}/ref";
const loose = { ref: upper, "cases/new.txt": "new\n", "cases/one/expected/stdout": "stale\n" };
const contents = (dir) => listFiles(dir).map((path) => [path, read(dir, path)]);
const basic = { name: "basic", points: 1, cases: "cases" };

test.each([
  [{ reference }, ["typo"], 'there is no group "typo"; the groups are basic'],
  [{ reference: "nosuch" }, [], "the reference, nosuch, was not found"],
  [{}, [], "has no solution or reference"],
  [
    { reference, groups: [basic, { ...basic, name: "b", cases: "none" }] },
    [],
    "there is no folder",
  ],
  [{ reference, groups: [{ ...basic, only: "\\d" }] }, [], '"only" matches nothing'],
])("nothing is moved or written before a refusal: %#", async (config, groupNames, message) => {
  const dir = assignmentIn(config, loose);
  const before = contents(dir);
  await expect(verifyWith(dir, { update: true, groupNames })).rejects.toThrow(message);
  expect(contents(dir)).toEqual(before);
});

test("an answer that has just been imported is checked, not overwritten", async () => {
  const dir = assignmentIn(
    { reference },
    { ...loose, "cases/a.in": "a\n", "cases/a.out": "mine\n" },
  );
  const verified = await verifyWith(dir, { update: true });
  expect([verified.hasFailures, statuses(verified)]).toEqual([
    true,
    ["wrong-output", "passed", "passed", "passed"],
  ]);
  const goldens = ["a", "new", "one"].map((name) => read(dir, "cases", name, "expected/stdout"));
  expect(goldens).toEqual(["mine\n", "NEW\n", "ONE\n"]);
});

test.each([
  ["input1.txt", "output1.txt", "input1"],
  ["t3_input.txt", "t3_expected_output.txt", "t3_input"],
  ["big.txt", "big-answer.txt", "big"],
  ["fan-out.in", "fan-out.out", "fan-out"],
])("%s and %s make one case", async (input, answer, name) => {
  const files = { ref: upper, [`cases/${input}`]: "a\n", [`cases/${answer}`]: "A\n" };
  const dir = assignmentIn({ reference }, files);
  await verifyWith(dir, { update: true });
  const made = listFiles(`${dir}/cases`).filter((path) => !/^(one|two)\//.test(path));
  expect(made).toEqual([`${name}/expected/stdout`, `${name}/stdin`]);
});

test("a file that an input names is not made a case", async () => {
  const files = { ref: upper, "cases/a.txt": "load rain.csv\n", "cases/rain.csv": "1,2\n" };
  await expect(verifyWith(assignmentIn({ reference }, files), { update: true })).rejects.toThrow(
    "rain.csv is named in a.txt, so it looks like a data file",
  );
});

test("with --group, the loose files of other groups stay where they are", async () => {
  const groups = [basic, { ...basic, name: "other", cases: "more" }];
  const dir = assignmentIn({ reference, groups }, { ...loose, "more/x.txt": "x\n" });
  await verifyWith(dir, { update: true, groupNames: ["basic"] });
  expect([listFiles(`${dir}/more`), read(dir, "cases/new/stdin")]).toEqual([["x.txt"], "new\n"]);
});

test("an input and its answer need no ending", async () => {
  const dir = assignmentIn(
    { reference },
    { ref: upper, "cases/input1": "a\n", "cases/expected1": "A\n" },
  );
  await verifyWith(dir, { update: true });
  expect(contents(dir).filter(([path]) => path.includes("1"))).toEqual([
    ["cases/input1/expected/stdout", "A\n"],
    ["cases/input1/stdin", "a\n"],
  ]);
});
