import { MiB } from "../../base/tree.ts";
import type { Program } from "../../build/program.ts";
import { readTestResults, type TestResults } from "../../compare/test-results/formats.ts";
import { firstErrors } from "../../languages/logs.ts";
import type { Assignment, Group } from "../../model/assignment.ts";
import { type BadEnding, resultsPath } from "../../model/job.ts";
import type { TestId } from "../../model/unit-test.ts";
import { runShellLine } from "../shell-line.ts";

const maxResultsMiB = 16;

export interface TestRun extends TestResults {
  ending?: BadEnding;
  log: string;
}

/** Runs `tests`, or for one test `alone`, and reads what it reports. */
export async function runTests(
  program: Program,
  line: string,
  group: Group,
  assignment: Assignment,
  only?: TestId,
): Promise<TestRun> {
  const folder = line.includes("{results}/") ? "mkdir -p {results}\n" : "";
  const env = only && {
    TEST_NAME: only.name,
    // Not `escapeRegExp`: other tools read this, and to some of them `\<` or `\'` is special.
    TEST_PATTERN: only.name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    TEST_CLASS: only.class ?? only.suite ?? "",
  };
  const filled = (folder + line).replaceAll("{results}", resultsPath);
  const more = { env, maxResultsBytes: maxResultsMiB * MiB };
  const { outcome, ending } = await runShellLine(program, filled, group, assignment, more);
  const { results = [] } = outcome;
  const read =
    results === "too-large"
      ? { tests: [], problem: `the results are larger than ${maxResultsMiB} MiB` }
      : readTestResults(results);
  return { ...read, ending, log: firstErrors(outcome.stdout) };
}
