import { expect, test } from "vitest";
import { folder, grade, graded, need, read } from "../helpers.ts";
import { casesOf } from "../stand-in.ts";

const sign = (n) => [`${n}\n`, `${n < 0 ? "minus" : n > 0 ? "plus" : "zero"}\n`];
const cases = (dir, numbers) =>
  casesOf(dir, Object.fromEntries(numbers.map((n) => [`n${n}`, sign(n)])));

const languages = {
  c: {
    submission: { build: "gcc -O2 main.c", run: "./a.out" },
    file: "main.c",
    code: '#include <stdio.h>\nint main() {\n  int n; scanf("%d", &n);\n  if (n < 0)\n    puts("minsu");\n  else puts(n ? "plus" : "zero");\n}\n',
  },
  python: {
    submission: { run: "python3 main.py" },
    file: "main.py",
    code: '\n\nn = int(input())\nif n < 0:\n    print("minsu")\nelse:\n    print("plus" if n else "zero")\n',
  },
};

function setUp(language, edit = (code) => code) {
  const { submission, file, code } = languages[language];
  const groups = [
    { name: "open", points: 1, cases: "open" },
    { name: "secret", points: 1, cases: "secret", hidden: true },
  ];
  return folder({
    "hw/assignment.yaml": JSON.stringify({ version: 1, submission, groups }),
    ...cases("hw/open", [-2, -1, 0, 1, 2]),
    ...cases("hw/secret", [-9, 7, 8]),
    [`class/s/${file}`]: edit(code),
  });
}

const suspectsOf = async (cwd) =>
  (await graded(cwd, ["check", "hw", "class/s"])).checks.flatMap(({ suspects }) => suspects ?? []);

test.for(["c", "python"])(
  "in %s, the line is named, from the visible runs alone",
  async (language, context) => {
    need(context, "gcc", "gcov", "/usr/bin/python3");
    const counts = { failing: { ran: 2, of: 2 }, passing: { ran: 0, of: 3 } };
    expect(await suspectsOf(setUp(language))).toMatchObject([
      { line: 4, isBranch: true, ...counts },
      { line: 5, isBranch: false, ...counts },
    ]);
  },
);

test("the page words it as a fact, beside the source", async (context) => {
  need(context, "/usr/bin/python3");
  const cwd = setUp("python");
  await grade(cwd, ["class", "hw", "class", "--out", "out", "--no-sandbox"]);
  const page = read(cwd, "out/feedback/s.html");
  expect(page).toContain("main.py:5  print(&quot;minsu&quot;)");
  expect(page).toContain(
    "This line was reached in all 2 runs that failed, and in none of the 3 runs that passed.",
  );
});

test("nothing is said where every run fails, or where all take the same way", async (context) => {
  need(context, "/usr/bin/python3");
  for (const code of ['print("x")', 'print(["zero", "plus", "plus"][int(input())])'])
    expect(await suspectsOf(setUp("python", () => code))).toEqual([]);
});
