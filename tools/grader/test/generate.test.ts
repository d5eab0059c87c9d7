// A second assignment, in awk and read from stdin: print the largest number.
import { execa } from "execa";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, grade, graded, read, write } from "./helpers.ts";

const solution = `NR == 1 || $1 > best { best = $1 }
END { if (NR == 0) { print "no numbers" > "/dev/stderr"; exit 1 }; print best }
`;
const startsAtZero = solution.replace("NR == 1 || ", "BEGIN { best = 0 } ");

const generator = `base=$(printf %s "$1" | cksum | cut -c1-4)
for i in 1 2 3; do mkdir "$2/$i"; seq $((base + i)) $((base + i + 19)) > "$2/$i/stdin"; done
sed -i.old 's/^/-/' "$2/3/stdin"; rm "$2/3/stdin.old"`;

const random = {
  name: "random",
  points: 6,
  hidden: true,
  generate: "sh {assignment}/gen.sh {seed} {out}",
};

const largest = (config = {}) => ({
  "hw/assignment.yaml": stringify({
    version: 1,
    reference: "awk -f {assignment}/solution.awk",
    submission: { run: "awk -f main.awk" },
    shrink: true,
    explain: "sort -rn",
    groups: [{ name: "basic", points: 4, cases: "cases" }, random],
    ...config,
  }),
  "hw/solution.awk": solution,
  "hw/gen.sh": generator,
  "hw/cases/a/stdin": "3\n9\n13\n4\n",
  "hw/cases/a/expected/stdout": "13\n",
});

const check = (cwd, ...flags) => graded(cwd, ["check", "hw", "s", ...flags]);

test("a generated input finds what the goldens miss, and shrinks to a valid line", async () => {
  const cwd = folder({ ...largest(), "s/main.awk": startsAtZero });
  const { checks, score, report } = await check(cwd);
  const { counterexample, message } = checks[1];
  expect([score, report.seed, message]).toEqual([
    4,
    "public",
    expect.stringContaining("input 3 of 3"),
  ]);
  expect(counterexample.stdin).toBe("-1\n");
  const { stdin } = counterexample;
  const shrunk = { from: 20, to: 1, stoppedEarly: false };
  expect(counterexample).toMatchObject({
    expected: stdin,
    actual: "0\n",
    explanation: stdin,
    shrunk,
  });
  expect((await execa("sh", ["-c", counterexample.command], { cwd })).stdout).toBe("0");
  const other = await check(cwd, "--seed", "other");
  expect(other.checks[1].evidence.stdin).not.toBe(checks[1].evidence.stdin);
});

test("golden cases shrink too, once for each status, a hang included", async () => {
  const program = `$1 == 9 { for (i = 0; i < 2e8; i++); } $1 < 0 { exit 3 } ${solution}`;
  const { checks } = await check(
    folder({ ...largest({ limits: { seconds: 0.5 } }), "s/main.awk": program }),
  );
  const found = checks.map(({ status, counterexample }) => [status, counterexample.stdin]);
  expect(found).toEqual([
    // In the only case, the first number counts the others, so that is kept.
    ["timed-out", "1\n9\n"],
    ["crashed", expect.stringMatching(/^-\d+\n$/)],
  ]);
});

test("without shrink, a generated group still shows its failing input", async () => {
  const { checks } = await check(
    folder({ ...largest({ shrink: false }), "s/main.awk": startsAtZero }),
  );
  expect(checks[1].counterexample.stdin.split("\n")).toHaveLength(21);
});

test.each([
  ["exit 4", "the generator exited with status 4"],
  ["true", "wrote no case folder"],
  [
    'mkdir "$2/none"; : > "$2/none/stdin"',
    '"none" is not valid: the reference exited with status 1, not 0: no numbers',
  ],
])("the generator `%s` is the assignment's error", async (script, message) => {
  const cwd = folder({ ...largest(), "hw/gen.sh": script, "s/main.awk": solution });
  const { stderr, exitCode } = await grade(cwd, ["check", "hw", "s"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("a change to the reference is not answered from the cache", async () => {
  const cwd = folder({ ...largest(), "s/main.awk": startsAtZero });
  expect((await check(cwd)).score).toBe(4);
  expect((await check(write(cwd, { "hw/solution.awk": startsAtZero }))).score).toBe(10);
});

test("a class keeps a secret seed, groups like bugs, and hides what it shrank from hidden inputs", async () => {
  const programs = { a: startsAtZero, b: `${startsAtZero}# b`, c: solution, d: "END { print $1 }" };
  const files = Object.entries(programs).map(([name, text]) => [`in/${name}/main.awk`, text]);
  const cwd = folder({ ...largest(), ...Object.fromEntries(files) });
  const gradeInto = (out) => graded(cwd, ["class", "hw", "in", "--out", out, "--no-sandbox"]);
  const { report, stderr } = await gradeInto("out");

  expect([stderr.includes(report.seed), read(cwd, "out/seed.txt")]).toEqual([
    true,
    `${report.seed}\n`,
  ]);
  expect((await gradeInto("out")).report).toEqual(report);
  expect((await gradeInto("other")).report.seed).not.toBe(report.seed);
  expect(read(cwd, "out/index.html").match(/<strong>\d students?/g)).toEqual([
    "<strong>2 students",
    "<strong>1 student",
  ]);
  expect(read(cwd, "out/feedback/a.html")).not.toMatch(/<pre|random/);

  // The command in a student's feedback brings its input with it.
  const { command, actual } = report.results[3].checks[0].counterexample;
  expect(`${(await execa("sh", ["-c", command], { cwd: `${cwd}/in/d` })).stdout}\n`).toBe(actual);
});

const patch = `--- a/main.awk\n+++ b/main.awk\n@@ -1 +1 @@\n-${solution.split("\n")[0]}\n+${startsAtZero.split("\n")[0]}\n`;
const examples = {
  "hw/examples/correct/main.awk": solution,
  "hw/examples/starts-at-zero.patch": patch,
};

test.each([
  [{}, [], 0, /starts-at-zero +4 +· +wrong-output\n/],
  [{}, ["--group", "basic"], 1, /starts-at-zero earns full marks/],
  [{ "hw/cases/a/expected/stdout": "12\n" }, [], 1, /The correct solution fails basic\/a/],
  [{ "hw/examples/correct/main.awk": "{}\n" }, [], 2, /starts-at-zero.patch: it does not apply/],
])("audit %#", async (files, flags, status, pattern) => {
  const { stdout, stderr, exitCode } = await grade(
    folder({ ...largest(), ...examples, ...files }),
    ["audit", "hw", ...flags],
  );
  expect([exitCode, stdout + stderr]).toEqual([status, expect.stringMatching(pattern)]);
});

test("a generator that starts from a stored case follows a change to it", async () => {
  const copies = 'mkdir "$2/1"; cp "$(dirname "$0")/cases/a/stdin" "$2/1"';
  const cwd = folder({ ...largest(), "hw/gen.sh": copies, "s/main.awk": startsAtZero });
  expect((await check(cwd, "--group", "random")).score).toBe(6);
  expect((await check(write(cwd, { "hw/cases/a/stdin": "-1\n" }), "--group", "random")).score).toBe(
    0,
  );
});

test("a visible group does not get a hidden group's inputs", async () => {
  const groups = [{ ...random, name: "open", hidden: false }, random];
  const { checks } = await check(folder({ ...largest({ groups }), "s/main.awk": startsAtZero }));
  expect(checks[0].evidence.stdin).not.toBe(checks[1].evidence.stdin);
});

test("a pattern that matches none of the reference's answers is the assignment's error", async () => {
  const cwd = folder({
    ...largest({ groups: [{ ...random, only: "Total.*" }] }),
    "s/main.awk": "",
  });
  expect((await grade(cwd, ["check", "hw", "s"])).stderr).toContain('"only" matches nothing');
});
