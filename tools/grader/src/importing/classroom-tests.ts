// Reads the tests of GitHub Classroom, from autograding.json or from the steps of its workflow.

import { join } from "node:path";
import { cut, GraderError, textOf } from "@goldleaf/base";
import { parse } from "yaml";
import * as z from "zod";
import type { Course } from "./plan.ts";
import { withPython3 } from "./shell-lines.ts";

export interface ClassroomTest {
  name: string;
  setup: string;
  run: string;
  input: string;
  /** Empty if only the exit status counts. */
  golden: string;
  compare: "trimmed" | "contains" | "pattern";
  seconds: number;
  points?: number;
  /** Each of the tests that `run` starts earns its share. */
  givesPartCredit?: boolean;
}

const text = z
  .union([z.string(), z.number(), z.boolean()])
  .nullish()
  .transform((value) => `${value ?? ""}`);
const amount = z.preprocess(
  (value) => (value === "" || value === null ? undefined : value),
  z.coerce.number().min(0).optional(),
);

const jsonFile = z.object({
  tests: z.array(
    z.object({
      name: text,
      setup: text,
      run: text,
      input: text,
      output: text,
      comparison: text,
      timeout: amount,
      points: amount,
    }),
  ),
});

const step = z.object({
  name: text,
  uses: text,
  run: text,
  with: z
    .object({
      "test-name": text,
      "setup-command": text,
      command: text,
      input: text,
      "expected-output": text,
      "comparison-method": text
        .transform((method) => method.toLowerCase().replace("included", "contains"))
        .pipe(z.enum(["", "exact", "contains", "regex"], "must be exact, contains or regex")),
      timeout: amount,
      "max-score": amount,
    })
    .prefault({}),
});
const workflowFile = z.object({
  jobs: z.record(z.string(), z.object({ steps: z.array(step).default([]) })),
});

const jsonPath = ".github/classroom/autograding.json";
const grader = /\/autograding-(io|command|python)-grader@/;

/** Undefined if the course has no such file. */
export function readClassroom(
  course: Course,
): { tests: ClassroomTest[]; origin: string; notCarried: string[] } | undefined {
  const { tree } = course;
  const workflows = [...tree.keys()].filter((path) =>
    /^\.github\/workflows\/.*\.ya?ml$/.test(path),
  );
  const workflow = workflows.find((path) => grader.test(textOf(tree, path)));
  const runsJson = workflows.find((path) => /\/autograding@/.test(textOf(tree, path)));
  if (workflow === undefined && !tree.has(jsonPath)) return undefined;
  const path = workflow ?? runsJson;
  const steps = path
    ? Object.values(read(course, path, workflowFile).jobs).flatMap((job) => job.steps)
    : [];
  const notCarried = steps
    .filter(
      ({ uses }) =>
        !grader.test(uses) &&
        !/^actions\/(checkout|setup-|cache)|\/autograding(-grading-reporter)?@/.test(uses),
    )
    .map(
      ({ name, uses, run }) =>
        `The workflow's step "${cut(name || uses || run, 80)}" is not a test that Goldleaf knows. If it gives points or makes files, add a \`command\` group or a \`build\` for it.`,
    );
  if (workflow === undefined)
    return {
      tests: read(course, jsonPath, jsonFile).tests.map(testOfJson),
      origin: "GitHub Classroom's autograding.json",
      notCarried,
    };
  if (tree.has(jsonPath))
    notCarried.push(
      `${jsonPath} was passed over, since ${workflow} has tests of its own. Add any that it lacks by hand.`,
    );
  return {
    tests: steps.filter(({ uses }) => grader.test(uses)).map(testOfStep),
    origin: "GitHub Classroom's workflow",
    notCarried,
  };
}

/** The tests that have a command. If none has points, each is worth 1. */
export function withPoints(tests: ClassroomTest[]): (ClassroomTest & { points: number })[] {
  const hasPoints = tests.some(({ points }) => points);
  return tests
    .filter(({ run }) => run !== "")
    .map((test) => ({ ...test, points: hasPoints ? (test.points ?? 0) : 1 }));
}

function read<Schema extends z.ZodType>(
  { tree, place }: Course,
  path: string,
  schema: Schema,
): z.output<Schema> {
  try {
    return schema.parse(
      path.endsWith(".json")
        ? JSON.parse(textOf(tree, path))
        : parse(textOf(tree, path), { schema: "failsafe" }),
    );
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new GraderError(
      `${join(place, path)}: ${issue ? `${issue.path.join(".")}: ${issue.message}` : (error as Error).message}`,
    );
  }
}

function testOfJson({
  name,
  setup,
  run,
  input,
  output,
  comparison,
  timeout,
  points,
}: z.output<typeof jsonFile>["tests"][0]): ClassroomTest {
  const compare = compareOf(comparison);
  const golden = goldenOf(output, compare, input !== "");
  return {
    name,
    setup: lineOf(setup),
    run: lineOf(run),
    input,
    golden,
    compare,
    seconds: secondsOf(timeout || 1),
    points,
  };
}

function testOfStep({ name, uses, with: keys }: z.output<typeof step>): ClassroomTest {
  const kind = grader.exec(uses)?.[1];
  const compare = compareOf(keys["comparison-method"] || "exact");
  return {
    name: keys["test-name"] || name,
    setup: lineOf(keys["setup-command"]),
    run: kind === "python" ? "pytest" : lineOf(keys.command),
    input: keys.input.trim(),
    golden: kind === "io" ? goldenOf(keys["expected-output"].trim(), compare, true) : "",
    compare,
    seconds: secondsOf(keys.timeout || 10),
    points: keys["max-score"],
    givesPartCredit: kind === "python",
  };
}

const lineOf = (line: string) => withPython3(line.replaceAll("\r\n", "\n").trim());
const secondsOf = (minutes: number) => Math.min(3600, minutes * 60);
const compareOf = (method: string) =>
  method === "exact" ? "trimmed" : method === "regex" ? "pattern" : "contains";

function goldenOf(output: string, compare: ClassroomTest["compare"], isCompared: boolean): string {
  // Classroom matches a pattern against output that it has trimmed.
  const text =
    compare === "pattern"
      ? output.replace(/^\^(?!\\s)/, "^\\s*")
      : output.replaceAll("\r\n", "\n").trim();
  return text !== "" || (compare === "trimmed" && isCompared) ? `${text}\n` : "";
}
