import { expect, test } from "vitest";
import { folder, grade, graded, needSandbox, right, shout } from "../helpers.ts";

const assignment = (prebuild) => ({
  ...shout({ submission: { provide: "given", prebuild, build: "cat made" } }, ["one"]),
  "hw/given/source": "tr a-z A-Z",
});

test("what prebuild makes is provided to all, once, and no student changes it", async (context) => {
  needSandbox(context);
  const stamp = "cat stamp";
  const cwd = folder({
    ...assignment("cp source made; ls > stamp; date +%N >> stamp"),
    "in/a/main.sh": `${stamp}; echo broken > made`,
    "in/b/main.sh": `${stamp} # another`,
    "in/c/main.sh": "sh made",
    "in/d/main.sh": "sh made",
    "in/d/made": "echo their own",
  });
  const { report } = await graded(cwd, ["class", "hw", "in", "--out", "out", "--jobs", "1"]);
  expect(report.results.map(({ score }) => score)).toEqual([0, 0, 10, 10]);
  const [a, b] = report.results.map(({ checks }) => checks[0].evidence?.actual);
  expect(a).toMatch(/^made\nsource\nstamp\n\d+\n$/);
  expect(b).toBe(a);
});

test("a prebuild that fails is the assignment's fault, and nobody's zero", async () => {
  const cwd = folder({ ...assignment("echo no luck; false"), "s/main.sh": right });
  const { exitCode, stderr, stdout } = await grade(cwd, ["check", "hw", "s"]);
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/prebuild failed.*\nno luck/);
});

test("prebuild without provided files is a mistake", async () => {
  const cwd = folder(shout({ submission: { prebuild: "make" } }));
  const { stderr } = await grade(cwd, ["verify", "hw"]);
  expect(stderr).toContain('"prebuild" needs submission.provide');
});
