// A second assignment, in awk and read from stdin: print the largest number.
import { execa } from "execa";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, graded, read, write } from "../helpers.ts";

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

test("a generator that starts from a stored case follows a change to it", async () => {
  const copies = 'mkdir "$2/1"; cp "$(dirname "$0")/cases/a/stdin" "$2/1"';
  const cwd = folder({ ...largest(), "hw/gen.sh": copies, "s/main.awk": startsAtZero });
  expect((await check(cwd, "--group", "random")).score).toBe(6);
  expect((await check(write(cwd, { "hw/cases/a/stdin": "-1\n" }), "--group", "random")).score).toBe(
    0,
  );
});
