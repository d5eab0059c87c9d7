// A second assignment, on the stand-in machine: print the largest number in stdin.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder } from "./helpers.ts";
import { grade, graded } from "./shout-in-process.ts";

const solution = `let best = -Infinity;
if (stdin === "") return { stderr: "no numbers", exitCode: 1 };
for (const line of stdin.trim().split("\\n")) best = Math.max(best, line);
return best + "\\n";
`;
const startsAtZero = solution.replace("-Infinity", "0");

/** It writes three inputs of 20 numbers that depend on the seed. Those of the third are negative. */
const generator = `const base = [...args[0]].reduce((sum, char) => (31 * sum + char.charCodeAt(0)) % 9973, 0);
const from = (first, sign) => Array.from({ length: 20 }, (_, i) => sign * (first + i) + "\\n").join("");
return { write: { "1/stdin": from(base + 1, 1), "2/stdin": from(base + 2, 1), "3/stdin": from(base + 3, -1) } };`;

const random = {
  name: "random",
  points: 6,
  hidden: true,
  generate: "js {assignment}/gen.js {seed} {out}",
};

const largest = (config = {}) => ({
  "hw/assignment.yaml": stringify({
    version: 1,
    reference: "js {assignment}/solution.js",
    submission: { run: "js main.js" },
    shrink: true,
    groups: [{ name: "basic", points: 4, cases: "cases" }, random],
    ...config,
  }),
  "hw/solution.js": solution,
  "hw/gen.js": generator,
  "hw/cases/a/stdin": "3\n9\n13\n4\n",
  "hw/cases/a/expected/stdout": "13\n",
});

const check = (cwd, ...flags) => graded(cwd, ["check", "hw", "s", ...flags]);

test("without shrink, a generated group still shows its failing input", async () => {
  const { checks } = await check(
    folder({ ...largest({ shrink: false }), "s/main.js": startsAtZero }),
  );
  expect(checks[1].counterexample.stdin.split("\n")).toHaveLength(21);
});

test.each([
  ["return { exitCode: 4 }", "the generator exited with status 4"],
  ["return {}", "wrote no case folder"],
  [
    'return { write: { "none/stdin": "" } }',
    '"none" is not valid: the reference exited with status 1, not 0: no numbers',
  ],
])("the generator `%s` is the assignment's error", async (script, message) => {
  const cwd = folder({ ...largest(), "hw/gen.js": script, "s/main.js": solution });
  const { stderr, exitCode } = await grade(cwd, ["check", "hw", "s"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

const patch = `--- a/main.js\n+++ b/main.js\n@@ -1 +1 @@\n-${solution.split("\n")[0]}\n+${startsAtZero.split("\n")[0]}\n`;
const examples = {
  "hw/examples/correct/main.js": solution,
  "hw/examples/starts-at-zero.patch": patch,
};

test.each([
  [{}, [], 0, /starts-at-zero +4 +· +wrong-output\n/],
  [{}, ["--group", "basic"], 1, /starts-at-zero earns full marks/],
  [{ "hw/cases/a/expected/stdout": "12\n" }, [], 1, /The correct solution fails basic\/a/],
  [{ "hw/examples/correct/main.js": "{}\n" }, [], 2, /starts-at-zero.patch: it does not apply/],
])("audit %#", async (files, flags, status, pattern) => {
  const { stdout, stderr, exitCode } = await grade(
    folder({ ...largest(), ...examples, ...files }),
    ["audit", "hw", ...flags],
  );
  expect([exitCode, stdout + stderr]).toEqual([status, expect.stringMatching(pattern)]);
});

test("a visible group does not get a hidden group's inputs", async () => {
  const groups = [{ ...random, name: "open", hidden: false }, random];
  const { checks } = await check(folder({ ...largest({ groups }), "s/main.js": startsAtZero }));
  expect(checks[0].evidence.stdin).not.toBe(checks[1].evidence.stdin);
});

test("a pattern that matches none of the reference's answers is the assignment's error", async () => {
  const cwd = folder({
    ...largest({ groups: [{ ...random, only: "Total.*" }] }),
    "s/main.js": "",
  });
  expect((await grade(cwd, ["check", "hw", "s"])).stderr).toContain('"only" matches nothing');
});
