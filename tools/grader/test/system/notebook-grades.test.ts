// What a notebook earns, and what its student is told.
import { appendFileSync, chmodSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, grade, graded, needSandbox, under } from "../helpers.ts";
import { failuresOf, gradedClass } from "./labs.ts";
import { needIPython, notebook } from "./notebooks.ts";

const half = 'def half(n):\n    """\n    >>> half(4)\n    2\n    """\n    return n // 2\n';
const byModule =
  "import lab\ndef test_half(): assert lab.half(4) == 2\ndef test_answer(): assert lab.answer == 42\n";

function assignment(context, files = {}, group = "tests: pytest, provide: tests", more = "") {
  needSandbox(context);
  needIPython(context);
  return under("hw", {
    "assignment.yaml": `version: 1\nlanguage: python\nsolution: solution\nlimits: { seconds: 1, memoryMiB: 256 }\n${more}\ngroups: [{ name: unit, points: 10, ${group} }]\n`,
    ...(!files["solution/lab.py"] && { "solution/lab.ipynb": notebook(half, "answer = 42") }),
    "tests/test_lab.py": byModule,
    ...files,
  });
}

const classOf = (students) =>
  Object.fromEntries(
    Object.entries(students).map(([name, text]) => [`class/${name}/lab.ipynb`, text]),
  );
const scoresOf = (results) =>
  Object.fromEntries(Object.entries(results).map(([name, { score }]) => [name, score]));
const headlineOf = (result) => failuresOf(result)[0].message;

test("each form of the file is read, and a place in it is a cell and a line", async (context) => {
  const version3 = (...inputs) =>
    JSON.stringify({
      nbformat: 3,
      worksheets: [{ cells: inputs.map((input) => ({ cell_type: "code", input: [input] })) }],
    });
  const results = await gradedClass(
    folder({
      ...assignment(context),
      ...classOf({
        marked: `\ufeff${notebook(half, "input()", "exit()", "%time answer = 42")}`,
        plain: `${half}answer = 42\n`,
        old: version3("answer = 42", "\ndef half(n):\n    return [][n]"),
        unset: notebook(half, "one = 1\nanswer = one / 0"),
        misspelt: notebook(half, "anwser = 42", "print(answer)"),
        damaged: notebook(half).slice(0, -5),
      }),
    }),
  );
  const { old, unset, misspelt, damaged } = results;
  expect(scoresOf(results)).toEqual({
    marked: 10,
    plain: 10,
    old: 5,
    unset: 5,
    misspelt: 5,
    damaged: 0,
  });
  expect(headlineOf(old)).toMatch(/IndexError.*lab\.ipynb, cell 2, line 3/);
  expect(failuresOf(old)[0].log).toContain("return [][n]");
  expect(headlineOf(unset)).toBe(
    "answer is not defined, because its cell stopped with ZeroDivisionError: division by zero, at lab.ipynb, cell 3, line 2",
  );
  expect(headlineOf(misspelt)).toContain("You have anwser");
  expect(headlineOf(damaged)).toContain("the notebook is damaged");
  const told = Object.values(results)
    .flatMap(failuresOf)
    .map(({ message, log }) => [message, log]);
  expect(told.join()).not.toMatch(/\blab\.py|goldleaf/i);
});

test("a cell that hangs or ends the process costs only the answers that need it", async (context) => {
  const hang = "for _ in range(10**9): pass";
  const slow =
    "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass";
  const results = await gradedClass(
    folder({
      ...assignment(context),
      ...classOf({
        hangs: notebook(`one = 1\n${hang}\nanswer = 42`, half),
        slow: notebook(hang, slow, slow, `${slow}\nanswer = 42`, half),
        many: notebook(...Array(20).fill(hang), half, "answer = 42"),
        others: notebook(
          `${half}sum(range(10**10))`,
          "import os\nos._exit(0)",
          "import ctypes\nctypes.string_at(0)",
          "answer = len([b'x' * 10**6 + bytes(n) for n in range(600)])",
        ),
      }),
    }),
  );
  expect(scoresOf(results)).toEqual({ hangs: 5, slow: 10, many: 10, others: 5 });
  expect(failuresOf(results.hangs)[0]).toMatchObject({
    status: "timed-out",
    message:
      "answer is not defined, because its cell did not finish in 1 s of CPU time, at lab.ipynb, cell 2, line 2",
  });
  expect(headlineOf(results.others)).toMatch(/used more than 256 MiB of memory.*cell 5, line 1/);
});

const byName = "from lab import half, answer\n";
test.for([
  [
    "pytest",
    "tests: pytest, provide: tests",
    `${byName}def test_half(): assert half(4) == 2\ndef test_answer(): assert answer == 42\n`,
  ],
  [
    "unittest",
    "tests: unittest, provide: tests",
    `${byName}import unittest\nclass Lab(unittest.TestCase):\n    def test_half(self): self.assertEqual(half(4), 2)\n    def test_answer(self): self.assertEqual(answer, 42)\n`,
  ],
  ["doctest", "tests: doctest", ""],
])("%s blames the cell that would have defined a name", async ([name, group, tests], context) => {
  const files = assignment(context, { "tests/test_lab.py": tests }, group);
  const cwd = folder({
    ...files,
    "s/lab.ipynb": notebook(`import absent\n${half}`, "answer = 42"),
  });
  const result = await graded(cwd, ["check", "hw", "s"]);
  expect(result.score).toBe(name === "doctest" ? 0 : 5);
  expect(headlineOf(result)).toMatch(
    /^half is not defined, .*'absent', at lab.ipynb, cell 2, line 1/,
  );
  expect((await grade(cwd, ["verify", "hw"])).exitCode).toBe(0);
});

test("a shell line loads a notebook, and so does its Try it line", async (context) => {
  const group = "provide: tests, tests: 'python3 -m pytest --junitxml {results}'";
  const cwd = folder({
    ...assignment(context, {}, group),
    "s/lab.ipynb": notebook("for _ in range(10**9): pass\nanswer = 42", `%%time\n${half}`),
  });
  const result = await graded(cwd, ["check", "hw", "s"]);
  expect(result.score).toBe(5);
  const env = { PATH: "/usr/bin:/bin" };
  const { command } = failuresOf(result)[0];
  const { stdout } = await execa("sh", ["-c", command], { cwd, env, reject: false });
  expect(stdout).toContain("1 failed, 1 passed");
});

test("a notebook is the program of a case", async (context) => {
  const files = {
    "solution/lab.ipynb": notebook("%%time\nn = int(input())", "n", "print(n // 2)"),
    "cases/four/stdin": "4\n",
    "cases/four/expected/stdout": "2\n",
  };
  const results = await gradedClass(
    folder({
      ...assignment(context, files, "cases: cases, limits: { seconds: 3 }"),
      ...classOf({
        right: notebook("1 + 1", "if __name__ == '__main__':\n    print(int(input()) // 2)"),
        hangs: notebook("one = 1", "pass\nfor _ in range(10**10): pass"),
      }),
    }),
  );
  expect(scoresOf(results)).toEqual({ right: 10, hangs: 0 });
  // On a busy machine, the short run that looks for the place may end before the cell starts.
  expect(headlineOf(results.hangs)).toMatch(/CPU time($|.*lab\.ipynb, cell 3, line 2)/);
});

test("varied calls find a bug in a notebook that has a hanging cell", async (context) => {
  const tests =
    "import lab\ndef test_half(): assert [lab.half(n) for n in (4, 10, 22)] == [2, 5, 11]\n";
  const group =
    "tests: pytest, provide: tests }, { name: more, points: 0, vary: unit, review: false";
  const hang = "for _ in range(10**9): pass";
  const results = await gradedClass(
    folder({
      ...assignment(context, { "tests/test_lab.py": tests }, group),
      ...classOf({
        right: notebook(hang, half),
        wrong: notebook(hang, "def half(n): return {4: 2, 10: 5, 22: 11}.get(n, -1)"),
      }),
    }),
  );
  expect(results.right.checks.at(-1).status).toBe("passed");
  expect(results.wrong.checks.at(-1).message).toMatch(/half\(.*returned -1/);
});

/** The keys with which IPython looks absent: a module of its name comes first on Python's path. */
function keysWithoutIPython() {
  const dir = folder({ "IPython.py": "raise ModuleNotFoundError('IPython', name='IPython')" });
  chmodSync(dir, 0o755);
  return { env: `env: { PYTHONPATH: ${dir} }\n`, flags: ["--toolchain", dir] };
}

test("an assignment with a notebook needs IPython, and so does its students' copy", async (context) => {
  const cwd = folder({ ...assignment(context), "s/lab.ipynb": notebook(half) });
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  const { env, flags } = keysWithoutIPython();
  for (const dir of ["hw", "copy"]) {
    appendFileSync(join(cwd, dir, "assignment.yaml"), env);
    const { exitCode, stderr } = await grade(cwd, ["check", dir, "s", ...flags]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain("apt-get install python3-ipython");
  }
});

test("a notebook may stand in for a .py file, and never scores zero for want of IPython", async (context) => {
  const solution = {
    "solution/lab.py": `${half}answer = 42\n`,
    "solution/other.py": "",
  };
  const students = {
    "class/notebook/lab.ipynb": notebook(half, "%time answer = 42"),
    "class/notebook/other.py": "one = 1",
    "class/module/lab.py": solution["solution/lab.py"],
    "class/module/other.py": "one = 1",
  };
  const withIt = await gradedClass(folder({ ...assignment(context, solution), ...students }));
  expect(scoresOf(withIt)).toEqual({ notebook: 10, module: 10 });
  const { env, flags } = keysWithoutIPython();
  const lacking = assignment(context, solution, undefined, env);
  const without = await gradedClass(folder({ ...lacking, ...students }), flags);
  expect(scoresOf(without)).toEqual({ notebook: null, module: 10 });
  expect(JSON.stringify(without.notebook)).toContain("apt-get install python3-ipython");
});

test("the Gradescope export installs IPython", async (context) => {
  const cwd = folder(assignment(context));
  const { stdout } = await grade(cwd, ["export", "gradescope", "hw", "--out", "a.zip"]);
  expect(stdout).toMatch(/Installs .*python3-ipython/);
});
