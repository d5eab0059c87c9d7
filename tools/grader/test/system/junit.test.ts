import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { openThisMachine } from "../../src/cli/machine.ts";
import { withGrader } from "../../src/grading/grader.ts";
import { junit } from "../../src/unit-tests/frameworks/junit.ts";
import { openSuite } from "../../src/unit-tests/run/open-suite.ts";
import { testSetupOf } from "../../src/unit-tests/run/setup.ts";
import { openAssignment } from "../../src/workflows/open-assignment.ts";
import { folder, grade, graded, under } from "../helpers.ts";
import { treeOf } from "../stand-in.ts";
import { needLab } from "./labs.ts";

beforeEach((context) => needLab(context, "junit5"));

const yaml = `version: 1
language: java
solution: solution
groups: [{ name: unit, points: 10, tests: junit, provide: tests }]`;

const assignmentFiles = {
  "hw/assignment.yaml": yaml,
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

const annotated = (visibilities, retention = "@Retention(RetentionPolicy.RUNTIME)") =>
  folder({
    "hw/assignment.yaml": yaml,
    "hw/solution/Calc.java": "class Calc {}",
    ...under("hw/tests", {
      "jacquard/GradedTest.java": `package jacquard; import java.lang.annotation.*;
${retention} public @interface GradedTest { enum Visibility { VISIBLE, AFTER_PUBLISHED }
  double points() default 1; Visibility visibility() default Visibility.VISIBLE; }`,
      "ucsb/GradedTest.java": `package ucsb; import java.lang.annotation.*;
@Retention(RetentionPolicy.RUNTIME) public @interface GradedTest { double max_score() default 1; String visibility(); }`,
      "CalcTest.java": `import org.junit.jupiter.api.Test; import static jacquard.GradedTest.Visibility.*;
class CalcTest {
  @Test @jacquard.GradedTest(points = 2) void plain() {}
  @Test @jacquard.GradedTest(points = 3, visibility = AFTER_PUBLISHED) void published() {}
  ${visibilities.map((word) => `@Test @ucsb.GradedTest(visibility = "${word}") void is${word}() {}`).join("\n")}
}`,
    }),
  });

test("the visibility of @GradedTest is a string or an enum, in any letter case", async () => {
  const cwd = annotated(["Hidden", "VISIBLE", "after_due_date"]);
  const { checks } = await graded(cwd, ["check", "hw", "hw/solution"]);
  expect(Object.fromEntries(checks.map((check) => [check.name, check.visibility ?? null]))).toEqual(
    {
      plain: null,
      published: "after_published",
      isHidden: "hidden",
      isVISIBLE: null,
      isafter_due_date: "after_due_date",
    },
  );
});

test.for([
  [["secret"], undefined, /visibility of issecret is "secret"/],
  [[], "", /jacquard.GradedTest cannot be read, since it lacks @Retention/],
])("a @GradedTest that cannot be read is named (%#)", async ([words, retention, message]) => {
  const { exitCode, stderr } = await grade(annotated(words, retention), ["verify", "hw"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a row of JUnit 4 that is named by the student's toString is known by its place", async () => {
  const box = (name, area) =>
    `class Box { int side; Box(int side) { this.side = side; } int area() { return ${area}; } public String toString() { return ${name}; } }`;
  const cwd = folder({
    "hw/assignment.yaml": yaml,
    "hw/solution/Box.java": box('"Box " + side', "side * side"),
    "hw/tests/BoxTest.java": `import org.junit.*; import org.junit.runners.*;
@org.junit.runner.RunWith(Parameterized.class) public class BoxTest {
  @Parameterized.Parameter public Box box;
  @Parameterized.Parameters(name = "{0}") public static Object[] rows() { return new Object[] {new Box(1), new Box(2), new Box(3)}; }
  @Test public void area() { Assert.assertEquals(box.side * box.side, box.area()); }
}`,
    "s/Box.java": box('"a box"', "side == 2 ? 0 : side * side"),
  });
  const { checks } = await graded(cwd, ["check", "hw", "s"]);
  expect(checks.map(({ name, status }) => [name, status])).toEqual([
    ["area[Box 1]", "passed"],
    ["area[Box 2]", "wrong-output"],
    ["area[Box 3]", "passed"],
  ]);
});

test("a class of Java's library never stands in for a student's class that does not compile", async () => {
  const stack = "class Stack<T> { boolean isEmpty() { return true; } }";
  const cwd = folder({
    "hw/assignment.yaml": yaml,
    "hw/solution/Stack.java": stack,
    "hw/tests/StackTest.java": `import java.util.*; import org.junit.jupiter.api.*;
class StackTest { @Test void empty() { Assertions.assertTrue(new Stack<String>().isEmpty()); } }`,
    "s/Stack.java": stack.replace("true;", "true"),
  });
  const { score, checks } = await graded(cwd, ["check", "hw", "s"]);
  expect([score, checks[0].message]).toEqual([0, expect.stringContaining("';' expected")]);
});
