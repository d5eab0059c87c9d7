// `tests`: a check for each unit test, which a framework's name or a shell line runs.

import { guess } from "@goldleaf/base";
import * as z from "zod";
import { text } from "#assignment";
import { defineKind } from "#checks";
import { unitTest } from "./frameworks/events.ts";
import { frameworkNamed, frameworks } from "./frameworks/frameworks.ts";
import { idOfReported } from "./frameworks/reported-tests.ts";
import { shellLine } from "./frameworks/shell-line.ts";
import { prepareTests } from "./prepare.ts";

const names = frameworks.map(({ name }) => name);

/** A shell line's test may be stored without the file and the id that follow from its names. */
const storedTest = unitTest.partial({ id: true, file: true }).strict();

export const tests = defineKind({
  key: "tests",
  keys: {
    tests: text.describe(
      `One of ${names.join(", ")}. Or a shell line that writes its results to {results}, as JUnit XML for example.`,
    ),
    alone: text
      .optional()
      .describe(
        "If `tests` is a shell line, this one runs a single test, which is named by $TEST_CLASS and by $TEST_NAME or $TEST_PATTERN.",
      ),
    select: z
      .array(text)
      .min(1)
      .optional()
      .describe("Grade only the tests with these names, classes or files. * stands for any text."),
    secret: z
      .array(text)
      .optional()
      .describe("Provided files that students never get, such as a solution that the tests use."),
    decoys: z
      .boolean()
      .optional()
      .describe(
        "Set this to false to turn off the second run, in which a test fails if it also passes with another expected value.",
      ),
    totalSeconds: z
      .number()
      .positive()
      .optional()
      .describe("CPU seconds for all the tests together. Those that have not run by then fail."),
    testList: z
      .array(storedTest)
      .min(1)
      .optional()
      .describe(
        "Goldleaf writes this in the students' copy. It lists the tests that the solution runs.",
      ),
    solutionExits: z
      .int()
      .optional()
      .describe(
        "Goldleaf writes this in the students' copy. It is the exit status of `tests` with the solution.",
      ),
  },
  needs({ tests, alone, testList }) {
    const solution = testList === undefined;
    const { name: framework, compiles: buildsItself, isWatchable } = frameworkNamed(tests) ?? {};
    return framework
      ? { solution, framework, buildsItself, isWatchable }
      : { solution, shellLines: { tests, ...(alone && { alone }) } };
  },
  mistakes({ tests, alone, secret, decoys }) {
    if (frameworkNamed(tests))
      return alone
        ? [["alone", `${tests} needs no "alone": a crash costs one test without it`]]
        : [];
    if (/^[\w+-]+$/.test(tests)) {
      const meant = guess(tests, names);
      const more = meant ? `; did you mean "${meant}"?` : ", nor a shell line with {results}";
      return [["tests", `"${tests}" is not one of ${names.join(", ")}${more}`]];
    }
    const named = secret ? "secret" : decoys && "decoys";
    if (named) return [[named, "this key needs a framework's name in place of the shell line"]];
    return Object.entries({ tests, alone })
      .filter(([, line]) => line?.includes("{results}") === false)
      .map(([key]) => [key, "the line must be told where to write: {results}"]);
  },

  prepare(keys, group, context) {
    const framework = frameworkNamed(keys.tests) ?? shellLine(keys, group, context.assignment);
    const stored = keys.testList && {
      tests: keys.testList.map((test) => ({ file: "", id: idOfReported(test), ...test })),
      skipped: [],
      exitStatus: keys.solutionExits,
    };
    return prepareTests(framework, { ...keys, stored }, group, context);
  },
});
