// Each framework, with its real tools, on a submission of each kind.
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, graded } from "../helpers.ts";
import {
  failuresOf,
  gradedClass,
  labFiles,
  labs,
  needLab,
  placeOfFault,
  said,
  scores,
} from "./labs.ts";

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
  const files = labFiles(name);
  // Node's own runner would wait for the timer that this solution leaves running.
  if (name === "node") files["hw/solution/calc.js"] = labs.node.source.replace("FAULT", "");
  const cwd = folder(files);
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
