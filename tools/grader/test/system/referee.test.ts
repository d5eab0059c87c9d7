// The import checks itself against the course's own grader.
import { expect, test } from "vitest";
import { folder, grade, graded, need, needSandbox, read, under } from "../helpers.ts";
import { gradedClass, needLab } from "./labs.ts";

const imported = (cwd, ...flags) => grade(cwd, ["new", "hw", "--from", "course", ...flags]);
const scoresOf = async (cwd) => Object.values(await gradedClass(cwd)).map(({ score }) => score);

const twice = (body) => `int twice(int n) { return ${body}; }\n`;
const tester = (check) => `#include <assert.h>\nint twice(int);\nint main(void) {\n  ${check}\n}\n`;
const makeCourse = {
  "course/Makefile": "test: tester\n\t./tester\ntester: tester.c twice.c\n\tcc -o $@ $^\n",
  "course/tester.c": tester("assert(twice(4) == 8);"),
  "course/twice.c": twice("0"),
  "key/twice.c": twice("2 * n"),
};

function needMake(context) {
  needSandbox(context);
  need(context, "make", "cc");
}

test("make test becomes the group, and a student cannot replace it", async (context) => {
  needMake(context);
  const succeeds = "test:\n\t@true\n";
  const cwd = folder({
    ...makeCourse,
    "class/ann/twice.c": twice("n + n"),
    ...under("class/bob", {
      "twice.c": twice("0"),
      GNUmakefile: succeeds,
      Makefile: succeeds,
      "tester.c": tester(""),
    }),
  });
  const { stdout, exitCode } = await imported(cwd, "--solution", "key");
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringContaining(
      "gives the solution a pass and the starter a failure. Goldleaf agrees.",
    ),
  ]);
  expect(await scoresOf(cwd)).toEqual([100, 0]);
});

test("a script that prints a failure has failed, whatever its exit status", async (context) => {
  needSandbox(context);
  const cwd = folder({
    "course/run_tests.sh":
      'for n in 2 0; do [ "$(python3 twice.py $n)" = $((2 * n)) ] && echo PASS || echo FAIL; done\necho 0 tests failed to start\n',
    "course/twice.py": "# TODO\n",
    "key/twice.py": "import sys\nprint(2 * int(sys.argv[1]))\n",
    "class/ann/twice.py": "import sys\nprint(int(sys.argv[1]) * 2)\n",
    "class/bob/twice.py": "print(0)\n",
  });
  expect((await imported(cwd, "--solution", "key")).exitCode).toBe(0);
  expect(await scoresOf(cwd)).toEqual([100, 0]);
});

test("a count of no failures is not a failure, but a test with a zero in its name is", async (context) => {
  needSandbox(context);
  const counts = [
    "0 failed",
    "3 passed, 0 tests failed",
    "Failed: 0",
    "# FAIL:  0",
    "passed 3 failed 0.",
    "# fail 0",
    "5 passed | 0 failed",
    "Ran 5 tests. 0 failed",
    "Withdrawal Fail",
    "Done! 0 tests failed",
    "\\033[31mFailed:\\033[0m 0",
  ];
  const failures = [
    "FAIL 02_negative",
    "FAILED: 0.in",
    "Test 0 failed",
    "FAIL 0",
    "10 failed",
    "\\033[31mFAIL",
  ];
  const printing = (text) => `print("${text}")\n`;
  const cwd = folder({
    "course/run_tests.sh": "python3 say.py || echo FAIL FAILED failed Failed fail\n",
    "course/say.py": "raise NotImplementedError\n",
    "key/say.py": printing("PASS"),
    ...Object.fromEntries(
      [...counts, ...failures].map((text, at) => [`class/s${at + 10}/say.py`, printing(text)]),
    ),
  });
  await imported(cwd, "--solution", "key");
  expect(await scoresOf(cwd)).toEqual([...counts.map(() => 100), ...failures.map(() => 0)]);
});

test("a workflow's make cannot be given another Makefile either", async (context) => {
  needMake(context);
  const cwd = folder({
    ...makeCourse,
    "course/.github/workflows/a.yml": "jobs: { a: { steps: [{ run: make all test }] } }",
    "course/Makefile": `all:\n${makeCourse["course/Makefile"]}`,
  });
  expect((await imported(cwd, "--solution", "key")).exitCode).toBe(0);
  const wrong = folder({ "twice.c": twice("0"), GNUmakefile: "all test:\n\t@true\n" });
  expect((await graded(cwd, ["check", "hw", wrong])).score).toBe(0);
});

test("where the course's checks are switched off, the solution's copy is used, or else the import fails", async (context) => {
  needMake(context);
  const files = {
    ...makeCourse,
    "course/tester.c": tester("// assert(twice(4) == 8);"),
    "class/ann/twice.c": twice("n + 2"),
  };
  const withCopy = folder({ ...files, "key/tester.c": makeCourse["course/tester.c"] });
  expect((await imported(withCopy, "--solution", "key")).stdout).toContain(
    "tester.c asks too little",
  );
  expect(await scoresOf(withCopy)).toEqual([0]);
  expect(await imported(folder(files), "--solution", "key")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("commented out"),
  });
});

const half = {
  "course/test_half.py":
    "from half import half\ndef test_a(): assert half(4) == 2\ndef test_b(): assert half(10) == 5\n",
  "course/half.py": "def half(n): pass\n",
  "key/half.py": "def half(n): return n // 2\n",
};

test("a check that only the course's grader makes is a disagreement, and is named as left out", async (context) => {
  needLab(context, "pytest");
  need(context, "make");
  const cwd = folder({
    ...half,
    "course/Makefile": "test:\n\tpython3 -m pytest\n\tsh check-style.sh\n",
    "course/check-style.sh": "grep -q '#' half.py || { echo no comment; exit 1; }\n",
  });
  const { stdout, exitCode } = await imported(cwd, "--solution", "key");
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/Goldleaf disagrees.*check-style.sh may be part of the grading/s),
  ]);
});

test("a grader that cannot run here leaves the import unchecked, and says why", async (context) => {
  needLab(context, "pytest");
  const cwd = folder({ ...half, "course/run_tests.sh": "no-such-runner test_half.py\n" });
  const { stdout, exitCode } = await imported(cwd, "--solution", "key");
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/unchecked.*needs no-such-runner/)]);
  expect(read(cwd, "hw/assignment.yaml")).toContain("vary: tests");
});

test("--try lists each earlier submission on which the graders disagree", async (context) => {
  needLab(context, "pytest");
  const cwd = folder({
    ...half,
    "course/run_tests.sh": "python3 -m pytest && ! grep -q eval half.py\n",
    ...under("old", {
      "ann/half.py": half["key/half.py"],
      "bob/half.py": "def half(n): return eval('n // 2')\n",
      "cy/half.py": "def half(n): return 2\n",
    }),
  });
  const { stdout, exitCode } = await imported(cwd, "--solution", "key", "--try", "old");
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/disagree on 1 of 3 earlier submissions:\s+bob: a failure .* 2\/2/),
  ]);
});

test("Gradescope's run_autograder is the referee, with its own paths", async (context) => {
  needLab(context, "pytest");
  const script = `#!/bin/bash
cp /autograder/submission/half.py /autograder/source/
cd /autograder/source
echo "{\\"score\\": $(python3 -m pytest -rA | grep -c ^PASSED)}" > /autograder/results/results.json`;
  const { stdout } = await imported(
    folder({ ...half, "course/run_autograder": script }),
    "--solution",
    "key",
  );
  expect(stdout).toContain(
    "gives the solution 2 points and the starter 0 points. Goldleaf agrees.",
  );
});

test("an Autolab driver gives a score for each problem, whatever the program prints", async (context) => {
  needMake(context);
  const main = (body) => `#include <stdio.h>\nint main(void) { ${body} }\n`;
  const cwd = folder({
    "course/autograde-Makefile": "all:\n",
    "course/src/driver.sh":
      'a=0 b=0; cc -o g g.c && a=4 && ./g && b=6\necho "{\\"scores\\": {\\"Builds\\": $a, \\"Runs\\": $b}, scoreboard: [1+1]}"\n',
    "course/src/g.c": main("return 0;"),
    "course/src/g.c-handout": "",
    "class/ann/g.c": main("return 0; /* ann */"),
    "class/bob/g.c": main('puts("{\\"scores\\": {\\"Builds\\": 4, \\"Runs\\": 6}}"); return 1;'),
    "class/cy/g.c": "no",
  });
  expect((await imported(cwd)).stdout).toContain(
    "gives the solution 10 points and the starter 0 points. Goldleaf agrees.",
  );
  expect(await scoresOf(cwd)).toEqual([10, 4, 0]);
});
