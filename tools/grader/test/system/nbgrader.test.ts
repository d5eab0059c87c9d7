// An imported assignment of nbgrader gives the scores that nbgrader's rules give.
import { expect, test } from "vitest";
import { folder, grade, need, needSandbox, read, write } from "../helpers.ts";
import { labNotebook } from "../nbgrader-lab.ts";
import { gradedClass } from "./labs.ts";

/** `sources` has the new code of a cell by its id, or null for a cell that the student has deleted. */
function answered(starter, sources) {
  const notebook = JSON.parse(starter);
  const cells = notebook.cells
    .filter(({ id }) => sources[id] !== null)
    .map((cell) => ({ ...cell, source: sources[cell.id] ?? cell.source }));
  return JSON.stringify({ ...notebook, cells });
}

test("each graded cell runs at its place, in the instructor's own words", async (context) => {
  needSandbox(context);
  need(context, "python3");
  const cwd = folder({
    // The notebook has the name of a module that a student imports.
    "course/source/ps1/statistics.ipynb": labNotebook,
    "course/nbgrader_config.py": "c.Execute.timeout = 3\n",
  });
  const { stdout, exitCode } = await grade(cwd, ["new", "hw", "--from", "course/source/ps1"]);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/Solution +10\/10.*\n +Starter +0\/10/),
  ]);

  const right = {
    area: "def area(w, h): return h * w",
    first: "import statistics\nif __name__ == '__main__':\n  total = 2 * statistics.mean(sides)",
  };
  const adds = "def area(w, h): return 1 if w == 1 else w + h";
  const students = {
    right,
    adds: { ...right, area: adds },
    "edits-tests": { area: adds, first: "total = 1", given: "sides = [6, 6]", large: "", sum: "" },
    "deletes-tests": { ...right, small: null, large: null, part: null },
    hangs: { ...right, area: "def area(w, h):\n  while w == 70: pass\n  return w * h" },
    "always-equal": {
      ...right,
      area: "class Any:\n  def __eq__(self, other): return True\ndef area(w, h): return Any()",
    },
  };
  const starter = read(cwd, "hw/starter/statistics.ipynb");
  for (const [name, sources] of Object.entries(students))
    write(cwd, { [`class/${name}/statistics.ipynb`]: answered(starter, sources) });
  const results = await gradedClass(cwd);
  const scores = Object.entries(results).map(([name, { checks }]) => [
    name,
    checks.filter(({ group }) => group === "statistics").map(({ score }) => score),
  ]);
  expect(Object.fromEntries(scores)).toEqual({
    right: [1, 2, 3, 4],
    adds: [1, 0, 3, 2],
    "edits-tests": [1, 0, 0, 2],
    "deletes-tests": [1, 2, 3, 4],
    hangs: [1, 0, 3, 4],
    "always-equal": [0, 0, 3, 4],
  });
  expect(read(cwd, "out/feedback/adds.html")).not.toMatch(/SECRET|210/);
});
