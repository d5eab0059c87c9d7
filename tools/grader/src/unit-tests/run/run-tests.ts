import { MiB } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import type { Program } from "#build";
import { runShellLine } from "#checks";
import { readTestResults, type TestResults } from "#compare";
import { firstErrors } from "#languages";
import { type Assignment, type BadEnding, type Group, keyOf, type TestId } from "#model";

const maxResultsMiB = 16;

export interface TestRun extends TestResults {
  ending?: BadEnding;
  log: string;
}

interface TestRunOptions {
  /** The one test that an `alone` line is to run. */
  only?: TestId;
  /** The keys of the group's tests, once those are known. */
  listed?: Set<string>;
  /** Runs the line anew, though the same run was made before. */
  rerun?: boolean;
}

/** Runs `tests`, or for one test `alone`, and reads what it reports. */
export async function runTests(
  program: Program,
  line: string,
  group: Group,
  assignment: Assignment,
  { only, listed, rerun }: TestRunOptions = {},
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
  const { outcome, ending } = await runShellLine(program, filled, group, assignment, more, rerun);
  const { results = [] } = outcome;
  const read =
    results === "too-large"
      ? { tests: [], problem: `the results are larger than ${maxResultsMiB} MiB` }
      : readTestResults(results, listed && ((test) => listed.has(keyOf(test))));
  return { ...read, ending, log: firstErrors(outcome.stdout) };
}
