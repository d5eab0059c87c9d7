import { join } from "node:path";
import { expect, test } from "vitest";
import { openThisMachine } from "../../src/cli/machine.ts";
import { withGrader } from "../../src/grading/grader.ts";
import { junit } from "../../src/unit-tests/frameworks/junit.ts";
import { openSuite } from "../../src/unit-tests/run/open-suite.ts";
import { testSetupOf } from "../../src/unit-tests/run/setup.ts";
import { openAssignment } from "../../src/workflows/open-assignment.ts";
import { folder } from "../helpers.ts";
import { treeOf } from "../stand-in.ts";

const assignmentFiles = {
  "hw/assignment.yaml": `version: 1
language: java
solution: solution
groups: [{ name: unit, points: 10, tests: junit, provide: tests }]`,
  "hw/solution/Calc.java": "class Calc { static int twice(int n) { return 2 * n; } }",
  "hw/solution/Box.java": "class Box {}",
  "hw/tests/CalcTest.java": `import org.junit.jupiter.api.Test;
class CalcTest {
  @Test void makes() { new Calc(); }
  @Test void twice() { Calc.twice(4); }
  @Test void box() { new Box(); }
}`,
};

async function suiteOf(files) {
  const { machine, close } = openThisMachine(new AbortController().signal, {});
  const assignment = openAssignment(join(folder(assignmentFiles), "hw"));
  const [group] = assignment.groups;
  const plan = { groups: [group], seed: "", required: { sandbox: true, instruments: false } };
  return withGrader(assignment, { ...machine, warn() {} }, plan, async (grader) => {
    const setup = await testSetupOf(junit, group, grader);
    return (await openSuite(grader.programOf(treeOf(files)), setup)).suite;
  }).finally(close);
}

test("each error in a test file has its line, and starts with the student's error that caused it", async () => {
  const suite = await suiteOf({
    "Calc.java": "class Calc {}",
    "Box.java": 'class Box { int size = "none"; }',
  });
  const errors = suite.errorsIn("CalcTest.java");
  expect(errors.map(({ line }) => line)).toEqual([4, 5]);
  expect(errors[0].log).toMatch(/^CalcTest.java:4: error: cannot find symbol[\s\S]*twice/);
  expect(errors[1].log).toMatch(/^Box.java:1: error: incompatible types[\s\S]*CalcTest.java:5/);
});
