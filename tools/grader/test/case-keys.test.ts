// stderr, a case's own keys, and the comparisons `numbers`, `contains` and `pattern`.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, read, under } from "./helpers.ts";
import { grade, graded } from "./shout-in-process.ts";
import { assignmentIn, casesOf, checkWith, classWith, upper, verifyWith } from "./stand-in.ts";

const groupWith = (keys) => ({ groups: [{ name: "g", points: 1, cases: "own", ...keys }] });
const prints = (text) => `return ${JSON.stringify(text)}`;

async function verdictOn(keys, golden, output, inCase = false) {
  const files = {
    ...casesOf("own", { a: ["", golden] }),
    ...(inCase && { "own/a/case.yaml": stringify(keys) }),
  };
  const { checks } = await checkWith(
    assignmentIn(groupWith(inCase ? {} : keys), files),
    prints(output),
  );
  return checks[0].status === "passed" ? "passed" : checks[0].message;
}

const [numbers, contains, pattern] = ["numbers", "contains", "pattern"].map((compare) => ({
  compare,
}));

test.each([
  [numbers, "Sum: 5\n", "Type num1 and num2: it is 5.0.", "passed"],
  [numbers, "1000 0 0.5", "1e3, -0.0 and .50", "passed"],
  [numbers, "3 4 12", "3x4=12", "passed"],
  [numbers, "2027 1 5", "2027-01-05", "passed"],
  [numbers, "5", "2.5", 'on line 1, the number "2.5" should be "5"'],
  [numbers, "5", "x = -5", 'on line 1, the number "-5" should be "5"'],
  [numbers, "9007199254740993", "9007199254740992", expect.stringContaining("should be")],
  [numbers, "5", "five", "the output has no number, and should have 5"],
  [numbers, "1 2", "1", "the output has only 1 of the 2 numbers that are compared"],
  [{ ...numbers, last: 1 }, "5", "From 1 to 9? 5", "passed"],
  [{ ...numbers, tolerance: 0.01 }, "0.333", "about 0.33", "passed"],
  [{ ...numbers, tolerance: 0.01 }, "0.333", "0.3", expect.stringContaining("off by 0.033")],
  [{ compare: "trimmed" }, "a\nb", "\n a\r\nb \n", "passed"],
  [{ compare: "trimmed" }, "a\nb", "\na \nb", "a space at the end of line 2"],
  [contains, "is 5\n", "It is 5!", "passed"],
  [contains, "a\r\nb\r\n", "a\nb", "passed"],
  [contains, "is 5\n", "is 6", 'the output does not contain "is 5"'],
  [contains, "Is 5", "is 5", expect.stringContaining("with other letter case")],
  [contains, "is 5", "is  5", expect.stringContaining("with other spacing")],
  [{ ...contains, ignoreCase: true }, "Is 5", "is 5", "passed"],
  [pattern, "^\\d+$\n", "42\n", "passed"],
  [pattern, "a+b\n", "a+b\n", "nothing in the output matches the pattern /a+b/"],
  [
    pattern,
    "^(a+)+$",
    `${"a".repeat(50)}!`,
    expect.stringContaining("nothing in the output matches"),
  ],
])("%j on the golden %j and the output %j", async (keys, golden, output, verdict) => {
  expect(await verdictOn(keys, golden, output)).toEqual(verdict);
  expect(await verdictOn(keys, golden, output, true)).toEqual(verdict);
});

test("a pattern that never ends gives no grade", async () => {
  expect(await verdictOn(pattern, "^(a+)+\\1$", `${"a".repeat(50)}!`)).toContain(
    "the pattern gave up",
  );
});

test.each([
  [pattern, "(", /Unterminated group/],
  [pattern, "\n", /matches every output/],
  [contains, "", /every output contains that/],
  [numbers, "none", /hold no number/],
  [{ ...contains, last: 1 }, "a", /"last" has no effect beside "compare: contains"/],
])("%j with the golden %j is refused", async (keys, golden, said) => {
  await expect(verdictOn(keys, golden, "")).rejects.toThrow(said);
});

test("expected/stderr is the stream, unless the run leaves a file of that name", async () => {
  const dir = assignmentIn(groupWith({}), { "own/a/expected/stderr": "oops\n" });
  const messageOn = async (code) => (await checkWith(dir, code)).checks[0].message;
  expect((await checkWith(dir, 'return { stderr: "oops" }')).score).toBe(1);
  expect(await messageOn('return { stderr: "ouch" }')).toBe(
    'line 1 of stderr should be "oops", not "ouch"',
  );
  expect(await messageOn('return { stderr: "oops", write: { stderr: "" } }')).toBe(
    "stderr is empty",
  );
});

const course = (files, config = {}) =>
  folder(
    under("hw", {
      "assignment.yaml": stringify({
        version: 1,
        solution: "solution",
        submission: { run: "js main" },
        ...groupWith({}),
        ...config,
      }),
      "solution/main": upper,
      "solution/other": "return args.join()",
      ...files,
    }),
  );

const ownLine = {
  "own/a/case.yaml": "run: js other x\nargs: [y]\n",
  "own/a/expected/stdout": "old",
};
const ownSearch = {
  ...casesOf("own", { b: ["one two\n", "TWO\n"] }),
  "own/b/case.yaml": "compare: contains # SECRET\n",
};

test("--update follows a case's own line, and keeps a golden that is searched for", async () => {
  const cwd = course({
    ...ownLine,
    ...ownSearch,
    "own/c/stdin": "c",
    "own/c/expected/stdout": "D",
    "own/c/case.yaml": "compare: pattern",
  });
  expect((await grade(cwd, ["verify", "hw", "--update"])).exitCode).toBe(1);
  expect(["a", "b", "c"].map((name) => read(cwd, `hw/own/${name}/expected/stdout`))).toEqual([
    "x,y",
    "TWO\n",
    "D",
  ]);
});

test("the students' copy keeps a case's own keys", async () => {
  const cwd = course({ ...ownLine, ...ownSearch, "own/a/expected/stdout": "x,y" });
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(read(cwd, "copy/own/b/case.yaml")).toBe("compare: contains\n");
  expect((await graded(cwd, ["check", "copy", "hw/solution"])).score).toBe(1);
});

test("a case's own line is refused beside a reference, which could not follow it", async () => {
  const dir = assignmentIn(
    { ...groupWith({}), reference: "js {assignment}/ref" },
    { ...ownLine, ref: upper },
  );
  await expect(checkWith(dir, upper)).rejects.toThrow(/cannot be used with "reference"/);
});

const varied = (keys, solution, cases) =>
  assignmentIn(
    {
      solution: "solution",
      shrink: true,
      groups: [...groupWith(keys).groups, { name: "more", points: 0, vary: "own", count: 30 }],
    },
    { "solution/main": solution, ...cases },
  );
const sums = casesOf("own", {
  a: ["3 4\n", "Sum: 7\n"],
  b: ["1 8\n", "Sum: 9\n"],
  c: ["6 2\n", "Sum: 8\n"],
});
const sum = "const [a, b] = stdin.split(' ').map(Number);";

test("vary and shrinking compare numbers", async () => {
  const dir = varied(numbers, `${sum} return "Sum: " + (a + b) + "\\n"`, sums);
  expect((await checkWith(dir, `${sum} return "It is " + (a + b)`)).checks.at(-1).status).toBe(
    "passed",
  );
  const { counterexample } = (
    await checkWith(dir, `${sum} return "It is " + (a === b ? 0 : a + b)`)
  ).checks.at(-1);
  expect(counterexample.stdin).toBe("1 1\n");
});

test("vary says why it cannot work from a golden that is searched for, and such a case is not shrunk", async () => {
  const dir = varied(contains, `${sum} return "Numbers? Sum: " + (a + b)`, sums);
  expect((await verifyWith(dir)).report.varied[0].whyNone).toBe("part-goldens");
  const [first] = (await checkWith(dir, prints("Sum"))).checks;
  expect((first.counterexample ?? first.evidence).stdin).toBe("3 4\n");
});

test.each([
  [`${sum} return "The total is " + (a + b)`, "compare: numbers`"],
  [`${sum} return "Type 2 numbers: " + (a + b)`, "compare: numbers, last: 1`"],
  [`${sum} return "sum: " + (a + b)`, "ignoreCase: true"],
  [`${sum} return { stdout: "Sum: " + (a + b), exitCode: 3 }`, "exitCode: any"],
  [`${sum} return "Sum: " + a * b`, undefined],
])("when most of a class prints as %s, staff are pointed to %s", async (code, key) => {
  const right = `${sum} return "Sum: " + (a + b)`;
  const dir = assignmentIn(groupWith({}), sums);
  const warningsOn = async (students) => (await classWith(dir, students)).report.warnings;
  expect(await warningsOn({ ann: code, bo: code, cy: right })).toEqual(
    key ? [expect.stringContaining(key)] : [],
  );
  expect(await warningsOn({ ann: code, bo: code, cy: right, di: right })).toEqual([]);
});
