// A student loses a point only for what their program did, and earns none for what it did not do.
import { expect, test } from "vitest";
import { withProvided } from "../src/build/overlay.ts";
import { folder, statuses, write } from "./helpers.ts";
import { assignmentIn, casesOf, checkWith, classWith, standIn, treeOf, upper } from "./stand-in.ts";

const fails = (stderr, exitCode = 1) => `return ${JSON.stringify({ stderr, exitCode })}`;
const traceback = (last) =>
  `Traceback (most recent call last):\n  File "main.py", line 1, in <module>\n    x\n${last}\n`;
const badInput = (more = "") => ({
  ...casesOf("cases", { bad: ["-1\n", ""] }),
  "cases/bad/case.yaml": `exitCode: 1\n${more}`,
});

test.each([
  ['  File "main.py", line 1\n    I did not\n      ^\nSyntaxError: invalid syntax\n', "crashed"],
  [traceback("NameError: name 'x' is not defined"), "crashed"],
  [traceback("ValueError: invalid literal"), "crashed"],
  ["Error: Main method not found in class Main, please define the main method as:\n", "crashed"],
  ["Error: Could not find or load main class Main\n", "crashed"],
  [
    'Exception in thread "main" java.util.NoSuchElementException\n\tat Main.main(Main.java:3)\n',
    "crashed",
  ],
  ['Exception in thread "main" java.lang.OutOfMemoryError: Java heap space\n', "memory-limit"],
  [
    "main.js:1\nI did not\n  ^^^\n\nSyntaxError: Unexpected identifier\n\nNode.js v20.20.2\n",
    "crashed",
  ],
  ["main.rb:1:in `<main>': undefined method `x' for main:Object (NoMethodError)\n", "crashed"],
  ["==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n", "crashed"],
  ["Error: the number must be positive\n", "passed"],
  ["ValueError: I print this myself\n", "passed"],
  ["java.lang.NumberFormatException: caught and printed\n\tat Main.main(Main.java:3)\n", "passed"],
  ["error: line 1: syntax error\n", "passed"],
  ["main.sh: line 1: x: unbound variable\n", "crashed"],
  ["", "passed"],
])("a case that asks for status 1, given it with %j, is %s", async (stderr, status) => {
  const { checks } = await checkWith(assignmentIn({}, badInput()), fails(stderr));
  expect(checks[0]).toMatchObject({ name: "bad", status });
});

test.each([
  ["the reference throws too", { reference: "js {assignment}/ref" }, ""],
  ["the case allows it", {}, "mayThrow: true"],
])(
  "an uncaught exception passes where %s, but a syntax error never does",
  async (_, config, more) => {
    const dir = assignmentIn(config, {
      ...badInput(more),
      ref: fails(traceback("ValueError: bad")),
    });
    expect(statuses(await checkWith(dir, fails(traceback("Exception: no"))))[0]).toBe("passed");
    expect(statuses(await checkWith(dir, fails(traceback("SyntaxError: no"))))[0]).toBe("crashed");
  },
);

test.each([
  ["", ["wrong-output", "wrong-output"]],
  ["return 'hello'", ["wrong-output", "wrong-output"]],
  ["return stdin === '7' ? 'it is 7' : 'there is none'", ["passed", "passed"]],
  ["return stdin === '7' ? '7' : ''", ["passed", "passed"]],
  ["return '7'", ["wrong-output", "passed"]],
])("under `only`, where one golden has no match, %j gets %j", async (program, expected) => {
  const groups = [{ name: "digits", points: 2, cases: "some", only: "\\d+" }];
  const cases = casesOf("some", { none: ["x", "No number\n"], seven: ["7", "Found 7\n"] });
  expect(statuses(await checkWith(assignmentIn({ groups }, cases), program))).toEqual(expected);
});

test.each([
  ["js run && lint main", {}, "sh: 1: lint: not found\n", 127, null],
  ["js run | xargs lint", {}, "xargs: lint: No such file or directory\n", 0, null],
  [
    "js run",
    { Makefile: "all:\n\tlint main\n" },
    "make: lint: No such file or directory\n",
    2,
    null,
  ],
  ["js run", {}, "make: g++: No such file or directory\n", 2, null],
  ["js run -m pytest", {}, "/usr/bin/python3: No module named pytest\n", 1, null],
  [
    "js run",
    { "t.py": "import numpy" },
    traceback("ModuleNotFoundError: No module named 'numpy'"),
    1,
    null,
  ],
  [
    "js run",
    { "t.cpp": "#include <gtest/gtest.h>" },
    "t.cpp:1:10: fatal error: gtest/gtest.h: No such file or directory\n    1 | #include <gtest/gtest.h>\n",
    1,
    null,
  ],
  ["js run", { "t.rb": "#!/usr/bin/ruby" }, "sh: 1: ./t.rb: not found\n", 127, null],
  [
    "js run",
    { "t.sh": ". ./lib.sh\nexec lint", "lib.sh": "" },
    "t.sh: 2: exec: lint: not found\n",
    127,
    null,
  ],
  ["js run", { "t.js": 'require("chai")' }, "Error: Cannot find module 'chai'\n", 1, null],
  ["js run", { "t.sh": "echo '\nnosuch' | ./shell" }, "mysh: 1: nosuch: not found\n", 1, 0],
  ["js run", { "t.py": "# Do not use sympy" }, "No module named 'sympy'\n", 1, 0],
  ["js run ; lint || true", {}, "sh: 1: lint: not found\n", 0, 5],
  ["js run", {}, "main.sh: 1: ech: not found\n", 127, 0],
  ["js run && ./unit", {}, "sh: 1: ./unit: not found\n", 127, 0],
  ["js run", { "t.sh": ". ./lib.sh\nadd 1 2\n" }, "t.sh: 2: add: not found\n", 127, 0],
  [
    "js run",
    { "t.py": "import calc" },
    traceback("ModuleNotFoundError: No module named 'calc'"),
    1,
    0,
  ],
  ["js run", {}, traceback("ModuleNotFoundError: No module named 'numpy'"), 1, 0],
])(
  "`%s` with %j, which prints %j and exits with %i, scores %s",
  async (command, given, stderr, exitCode, score) => {
    const files = Object.entries({ ...given, other: "" }).map(([name, text]) => [
      `given/${name}`,
      text,
    ]);
    const config = {
      submission: { provide: "given" },
      groups: [{ name: "unit", points: 5, command }],
    };
    expect(
      (
        await checkWith(assignmentIn(config, Object.fromEntries(files)), {
          run: fails(stderr, exitCode),
        })
      ).score,
    ).toBe(score);
  },
);

test("a program that prints the exceptions it catches is not taken to have crashed", async () => {
  const files = { main: fails(traceback("ValueError: bad")), "lib.py": "logging.exception('bad')" };
  expect(statuses(await checkWith(assignmentIn({}, badInput()), files))[0]).toBe("passed");
});

test("where the solution passes, what a student's run misses is the student's", async () => {
  const groups = [{ name: "unit", points: 5, command: "js main && lint" }];
  const dir = assignmentIn({ groups, solution: "sol" }, { "sol/main": "" });
  expect((await checkWith(dir, fails("sh: 1: lint: not found\n", 127))).score).toBe(0);
});

test("a tool that a command starts with is asked for before anyone is graded", async () => {
  const dir = assignmentIn({ groups: [{ name: "style", points: 5, command: "lint main" }] });
  await expect(classWith(dir, { ann: upper })).rejects.toThrow("needs lint, which was not found");
});

test.each([
  [{ limit: "wall", starved: true }, null, "error"],
  [{ limit: "wall" }, 0, "timed-out"],
])("a run that always ends as %j scores %s", async (ending, score, status) => {
  const result = await checkWith(assignmentIn(), `return ${JSON.stringify(ending)}`);
  expect([result.score, statuses(result)]).toEqual([score, [status, status]]);
});

test("a program that a busy machine starves gets more time", async () => {
  const program = `if (job.limits.wallSeconds < 20) return { limit: "wall", starved: true }; ${upper}`;
  expect((await checkWith(assignmentIn(), program)).score).toBe(10);
});

test.each([
  [false, 0],
  [true, 1],
])(
  "after a change to a file that the reference reads (in an image: %s), the score is %i",
  async (isUnchanging, score) => {
    const groups = [{ name: "random", points: 1, generate: "js {assignment}/gen {out} {seed}" }];
    const outside = folder({ answer: "X" });
    const dir = assignmentIn(
      { groups, reference: "js {assignment}/ref" },
      {
        gen: "return { write: { 'a/stdin': 'x' } }",
        ref: `return process.getBuiltinModule("fs").readFileSync("${outside}/answer", "utf8")`,
      },
    );
    const machine = { ...standIn(), isUnchanging };
    expect((await checkWith(dir, upper, { machine })).score).toBe(1);
    write(outside, { answer: "Y" });
    expect((await checkWith(dir, upper, { machine })).score).toBe(score);
  },
);

test("what a student built at home is removed or dated before the source", async () => {
  const machine = standIn();
  const groups = [{ name: "unit", points: 1, command: "js main && ./unit" }];
  const files = {
    main: "",
    unit: "\x7fELF",
    "lib.o": "\x7fELF",
    "lib.h.gch": "gpch",
    "app.jar": "PK\x03\x04",
    "lib.c": "",
  };
  await checkWith(assignmentIn({ groups }), files, { machine });
  const dates = [...machine.runs[0].tree].map(([path, { dayOffset = 0 }]) => [path, dayOffset]);
  expect(Object.fromEntries(dates)).toEqual({ main: -1, "lib.c": 0, "lib.o": -1, "app.jar": -1 });
});

test.each([
  [false, ["List.h", "Makefile", "Tests/a", "list.h", "tests/b"]],
  [true, ["Makefile", "Tests/a", "Tests/b", "list.h"]],
])(
  "no file of the student's stands in for a provided one (case ignored: %s)",
  (ignoresCase, paths) => {
    const own = treeOf({ makefile: "own", GNUmakefile: "own", "List.h": "own", "tests/b": "own" });
    const tree = withProvided(
      own,
      treeOf({ Makefile: "given", "list.h": "given", "Tests/a": "given" }),
      ignoresCase,
    );
    expect([...tree.keys()].sort()).toEqual(paths);
    expect(`${tree.get("list.h").bytes}`).toBe("given");
  },
);

test("an abort ends grading, and is no student's error", async () => {
  const controller = new AbortController();
  const machine = standIn({ signal: controller.signal });
  const grading = classWith(assignmentIn(), { a: upper, b: `${upper} // b` }, { machine });
  controller.abort();
  await expect(grading).rejects.toMatchObject({ name: "AbortError" });
  expect(machine.runs).toEqual([]);
});
