// `solution`, `env`, and a group's own `provide` and `limits`.
import { expect, test } from "vitest";
import { describeRefusal } from "../src/cli/refusals.ts";
import { read, statuses } from "./helpers.ts";
import { assignmentIn, checkWith, classWith, standIn, upper, verifyWith } from "./stand-in.ts";

const basic = { name: "basic", points: 10, cases: "cases" };
const random = { name: "random", points: 5, generate: "js {assignment}/gen {out} {seed}" };
const gen = "return { write: { 'a/stdin': 'a\\nb\\nc\\n' } }";
const refusalOf = (grading) => grading.then(() => "none", describeRefusal);

test("the solution is built and run in the students' sandbox, and gives the answers", async () => {
  const machine = standIn();
  const build = "return { write: { main: files.source } }";
  const config = {
    solution: "sol",
    shrink: true,
    submission: { build: "js build" },
    groups: [basic, random],
  };
  const dir = assignmentIn(config, { gen, "sol/build": build, "sol/source": upper });
  const source = "return stdin.toUpperCase().replace('B', '?')";
  const { score, checks } = await checkWith(dir, { build, source }, { machine });
  expect([score, checks[2].counterexample.stdin, checks[2].counterexample.expected]).toEqual([
    10,
    "b\n",
    "B\n",
  ]);
  const unconfined = machine.runs.filter(({ isolation }) => isolation === "none");
  expect(unconfined.map(({ job }) => job.argv[1])).toEqual([`${dir}/gen`]);
});

test.each([
  [{ "sol/main": "return stdin" }, {}, /the solution fails basic\/one: only letter case differs/],
  [
    { "sol/main": upper, "sol/b": "return { stdout: 'oops', exitCode: 1 }" },
    { build: "js b" },
    /the solution fails: the program could not be built: `js b` failed\n {2}oops/,
  ],
])(
  "a solution that loses a point stops a class before any student is run: %#",
  async (files, submission, message) => {
    const machine = standIn();
    const dir = assignmentIn(
      { solution: "sol", submission, groups: [basic, random] },
      { gen, ...files },
    );
    expect(await refusalOf(classWith(dir, { ann: "// Ann" }, { machine }))).toMatch(message);
    expect(machine.runs.filter(({ tree }) => tree.get("main")?.bytes.includes("Ann"))).toEqual([]);
  },
);

test("check blames no student for a point that the solution loses too", async () => {
  const lacksLibrary = "return { stderr: 'no such library', exitCode: 1 }";
  const dir = assignmentIn({ solution: "sol" }, { "sol/main": lacksLibrary });
  expect(await refusalOf(checkWith(dir, `${lacksLibrary} // Ann`))).toContain("no such library");
});

test("verify tries the solution on every group, and --update takes its answers", async () => {
  const groups = [basic, { name: "style", points: 1, command: "js lint" }];
  const files = { "sol/main": "return stdin", "sol/lint": "return { exitCode: 1 }" };
  const dir = assignmentIn({ solution: "sol", groups }, files);
  expect(statuses(await verifyWith(dir))).toEqual(["wrong-output", "wrong-output", "crashed"]);
  expect(statuses(await verifyWith(dir, { update: true }))).toEqual([
    "passed",
    "passed",
    "crashed",
  ]);
  expect(read(dir, "cases/one/expected/stdout")).toBe("one\n");
});

test("env and the provided files reach the build, the runs, the commands and the reference", async () => {
  const uses = "return env.GREETING === 'hi' && files.data ? stdin.toUpperCase() : { exitCode: 9 }";
  const config = {
    env: { GREETING: "hi" },
    reference: "js {assignment}/ref",
    submission: { build: "js main", provide: "given" },
    groups: [basic, { name: "c", points: 1, command: "js main" }],
  };
  const dir = assignmentIn(config, { ref: uses, "given/data": "x" });
  expect([(await checkWith(dir, uses)).score, (await verifyWith(dir)).score]).toEqual([11, 10]);
  expect((await checkWith(dir, "")).checks[0].evidence.command).toContain("GREETING=hi js main <");
});

test("a group's own files reach that group and its reference, and nothing else", async () => {
  const machine = standIn();
  const uses = "return files.extra ? stdin.toUpperCase() : ''";
  const groups = [
    { ...basic, provide: "more" },
    { ...basic, name: "after" },
  ];
  const config = { groups, reference: "js {assignment}/ref", submission: { build: "js main" } };
  const dir = assignmentIn(config, { ref: uses, "more/extra": "x" });
  expect((await checkWith(dir, uses, { machine })).groups.map(({ score }) => score)).toEqual([
    10, 0,
  ]);
  expect([...machine.runs[0].tree.keys()]).toEqual(["main"]);
  expect((await verifyWith(dir, { groupNames: ["basic"] })).score).toBe(10);
});

test("a group's limits replace the assignment's, key by key", async () => {
  const machine = standIn();
  const groups = [
    { ...basic, limits: { seconds: 9 } },
    { name: "plain", points: 1, command: "js main" },
    { name: "tight", points: 1, command: "js main", limits: { seconds: 3, memoryMiB: 32 } },
  ];
  await checkWith(assignmentIn({ groups, limits: { memoryMiB: 100 } }), upper, { machine });
  const limits = machine.runs.map(({ job }) => [job.limits.cpuSeconds, job.limits.memoryMiB]);
  expect(limits).toEqual([
    [9, 100],
    [9, 100],
    [60, 2048],
    [3, 32],
  ]);
});
