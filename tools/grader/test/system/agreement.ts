// Grades a table of unusual test files with both our driver and the framework's plain command.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { openThisMachine } from "../../src/cli/machine.ts";
import { withGrader } from "../../src/grading/grader.ts";
import { frameworkNamed } from "../../src/unit-tests/frameworks/frameworks.ts";
import { hasPassed } from "../../src/unit-tests/judge/outcome.ts";
import { testsOfGroup } from "../../src/unit-tests/prepare.ts";
import { openSuite } from "../../src/unit-tests/run/open-suite.ts";
import { runPlain } from "../../src/unit-tests/run/run-plain.ts";
import { runSuite } from "../../src/unit-tests/run/run-suite.ts";
import { openAssignment } from "../../src/workflows/open-assignment.ts";
import { folder, graded, under, write } from "../helpers.ts";
import { treeOf } from "../stand-in.ts";

/**
 * Each of the `rows` is a test file, as `[path, code, runs, fails]`. Its two numbers come from the
 * framework's documentation: how many checks the file has, and how many of them `wrong` fails.
 * `others` are provided files without tests, and `skipped` is a part of the name of each skipped test.
 */
export async function expectAgreement(table) {
  const { language, tests, solution, wrong, rows, others = {}, skipped = [], toolchain } = table;
  const yaml = (line) =>
    stringify({
      version: 1,
      language,
      solution: "solution",
      groups: [{ name: "unit", points: 100, tests: line, provide: "tests" }],
      ...table.config,
    });
  const cwd = folder({
    "hw/assignment.yaml": yaml(tests),
    ...under("hw/solution", solution),
    ...under("hw/tests", { ...others, ...Object.fromEntries(rows) }),
    ...under("wrong", wrong),
  });

  for (const [path, target] of Object.entries(table.links ?? {}))
    symlinkSync(target, join(cwd, path));

  const { found, ours, plain } = await runBoth(join(cwd, "hw"), table);
  expect(found.whyUnchecked).toBeUndefined();
  expect(found.skipped.toSorted()).toEqual(
    expect.arrayContaining(skipped.map((name) => expect.stringContaining(name))),
  );
  expect(found.skipped).toHaveLength(skipped.length);

  const failed = found.tests.filter((test) => !hasPassed(test, ours.get(test)));
  const countIn = (some, path) => some.filter(({ file }) => file.endsWith(path)).length;
  expect(rows.map(([path]) => [path, countIn(found.tests, path), countIn(failed, path)])).toEqual(
    rows.map(([path, , runs, fails]) => [path, runs, fails]),
  );
  expect(found.tests).toHaveLength(rows.reduce((sum, [, , runs]) => sum + runs, 0));
  const failedPlainly = plain.results.filter(({ outcome }) => /failed|error/.test(outcome));
  expect(new Set(failedPlainly.map(({ key }) => key))).toEqual(
    new Set(failed.map(plain.command.keyOf)),
  );

  // The line that the guard offers must grade as it stands.
  write(cwd, { "hw/assignment.yaml": yaml(plain.command.line) });
  const flags = toolchain ? ["--toolchain", toolchain] : [];
  const { score, maxScore } = await graded(cwd, ["check", "hw", "wrong", ...flags]);
  expect(score).toBeGreaterThan(0);
  expect(score).toBeLessThan(maxScore);
}

/** Finding the tests compares the two runners on the solution. Then both get the wrong program. */
async function runBoth(dir, { tests, wrong, toolchain }) {
  const flags = { toolchain: toolchain && [toolchain] };
  const { machine, close } = openThisMachine(new AbortController().signal, flags);
  const assignment = openAssignment(dir);
  const [group] = assignment.groups;
  const plan = { groups: [group], seed: "", required: { sandbox: true, instruments: false } };
  return withGrader(assignment, { ...machine, warn() {} }, plan, async (grader) => {
    const { setup, found } = await testsOfGroup(frameworkNamed(tests), {}, group, grader);
    const program = grader.programOf(treeOf(wrong));
    const ours = await runSuite(found.tests, await openSuite(program, setup));
    return { found, ours, plain: await runPlain(program, setup) };
  }).finally(close);
}
