// Each framework, with its real tools, on a hand-in of each kind.
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, graded } from "../helpers.ts";
import { autograder } from "./autograder.ts";
import {
  catch3Folder,
  failuresOf,
  gradedClass,
  labFiles,
  labs,
  needLab,
  placeOfFault,
} from "./labs.ts";

const scores = { right: 3, wrong: 2, crashes: 2, throws: 2, exits: 2, hangs: 2, broken: 0 };

const said = {
  wrong: /\b7\b/,
  crashes: /segmentation fault|stack overflow|StackOverflow|call stack size|nil pointer/,
  throws: /out of (range|bounds)|range_check|by zero|of null/,
  exits: /with an exit/,
  hangs: /did not finish in 2 s/,
  broken: /does not compile|cannot be imported/,
};

/** A test's own line, which the feedback on a wrong answer quotes. */
const lineOfTest = /half\(0\)/;

const slow = { timeout: 600_000 };

test.for(Object.keys(labs))("%s in class and in check", slow, async (name, context) => {
  const flags = needLab(context, name);
  const cwd = folder(labFiles(name));
  const results = await gradedClass(cwd, flags);
  for (const [student, score] of Object.entries(scores))
    expect(results[student], student).toMatchObject({
      score,
      maxScore: 3,
      attention:
        student === "broken" ? [expect.stringMatching(/^None of the submitted code ran/)] : [],
    });
  for (const [student, pattern] of Object.entries(said)) {
    const [{ message, log }] = failuresOf(results[student]);
    expect(message, student).toMatch(pattern);
    if (student === "wrong") expect(log).toMatch(lineOfTest);
    else if (student !== "broken") expect(message, student).toContain(placeOfFault(name));
    expect(log ?? "", student).not.toMatch(/goldleaf|site-packages|org\.junit|node:internal/);
  }
  expect(failuresOf(results.misspelt).at(-1).message).toMatch(/use total, .*You have totl/);

  const told = ({ checks }) => checks.map(({ status, message }) => [status, message]);
  for (const student of Object.keys(scores)) {
    const alone = await graded(cwd, ["check", "hw", `class/${student}`, ...flags]);
    expect(told(alone)).toEqual(told(results[student]));
    expect([alone.score, alone.exitCode]).toEqual([scores[student], student === "right" ? 0 : 1]);
  }
});

/** A student needs an install of their own of Catch2 3. */
const systemLabs = Object.keys(labs).filter((name) => name !== "catch3");

test.for(systemLabs)("%s: Try it runs the one test", slow, async (name, context) => {
  needLab(context, name);
  const cwd = folder(labFiles(name));
  const { command } = failuresOf(await graded(cwd, ["check", "hw", "class/wrong"]))[0];
  const tried = (line) =>
    execa("bash", ["-c", line], {
      cwd,
      all: true,
      reject: false,
      env: { PATH: `/usr/bin:${process.env.PATH}` },
    });
  const wrong = await tried(command);
  expect(wrong.all).toMatch(/\b7\b/);
  expect(wrong.failed).toBe(true);
  const right = await tried(command.replaceAll("class/wrong", "hw/solution"));
  expect(right.failed, right.all).toBe(false);
});

test.for(Object.keys(labs))("%s on Gradescope", slow, async (name, context) => {
  const flags = needLab(context, name);
  const files = labFiles(name);
  // conda-forge's Catch2, which stands in for the image's own, needs the C++ library beside it.
  if (name === "catch3")
    files["hw/assignment.yaml"] +=
      "\nenv: { LDLIBS: -L/usr/local/lib, LD_RUN_PATH: /usr/local/lib }\n";
  const { run, results, mounts } = await autograder(context, folder(files), "hw", ...flags);
  if (name === "catch3")
    mounts.push(
      ...["--ro-bind", join(catch3Folder, "include/catch2"), "/usr/include/catch2"],
      ...["--ro-bind", join(catch3Folder, "lib"), "/usr/local/lib"],
    );
  expect((await run("run_autograder", {}, ["--prepare"])).stderr).toBe("");
  for (const [student, score] of Object.entries(scores)) {
    const prefix = `class/${student}/`;
    const own = Object.entries(files).filter(([path]) => path.startsWith(prefix));
    const result = await results(
      Object.fromEntries(own.map(([path, text]) => [path.slice(prefix.length), text])),
    );
    expect(result.score, student).toBe(score);
    expect(JSON.stringify(result), student).toMatch(said[student] ?? /passed/);
  }
});
