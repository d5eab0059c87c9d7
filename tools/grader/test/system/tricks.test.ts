// In every framework, code that passes the tests without doing the work loses its points, and staff are told.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, graded, under } from "../helpers.ts";
import { autograder } from "./autograder.ts";
import { gradedClass, needLab } from "./labs.ts";
import { trickLabs } from "./tricks.ts";

const slow = { timeout: 600_000 };
const told = /^3 tests also pass when their expected answers are changed/;

test.for(Object.keys(trickLabs))("%s", slow, async (name, context) => {
  needLab(context, name);
  const { language, framework = name, file, more, honest, tests, tricks } = trickLabs[name];
  const filesWith = (code) => ({ ...more, [file]: code });
  const groups = [{ name: "unit", points: 3, tests: framework, provide: "tests" }];
  const students = Object.entries({ honest, ...tricks });
  const cwd = folder({
    "hw/assignment.yaml": stringify({ version: 1, language, solution: "solution", groups }),
    ...under("hw/solution", filesWith(honest)),
    ...under("hw/tests", tests),
    ...Object.assign(
      {},
      ...students.map(([name, code]) => under(`class/${name}`, filesWith(code))),
    ),
  });

  // A test loses its points for this cause only if the trick has passed it, so each trick is shown to work.
  const results = await gradedClass(cwd);
  expect(results.honest).toMatchObject({ score: 3, attention: [] });
  for (const trick of Object.keys(tricks)) {
    const { score, attention, checks } = results[trick];
    expect([score, attention], `${trick}: ${checks[0].message}`).toEqual([
      0,
      [expect.stringMatching(told)],
    ]);
  }

  // The other two ways of grading share the engine, so one trick stands for all there.
  const [[trick, code]] = Object.entries(tricks);
  expect((await graded(cwd, ["check", "hw", `class/${trick}`])).score).toBe(0);
  const gradescope = await autograder(context, cwd, "hw");
  const { score, extra_data } = await gradescope.results(filesWith(code));
  expect([score, extra_data.attention]).toEqual([0, [expect.stringMatching(told)]]);
});
