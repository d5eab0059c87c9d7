// The formats in which unit tests may report their results.
import { decodeFile } from "../../base/text.ts";
import { withoutScratchPaths } from "../../languages/logs.ts";
import type { ReportedTest } from "../../model/unit-test.ts";
import { readGradescopeResults } from "./gradescope.ts";
import { readJunit } from "./junit.ts";
import { readTap } from "./tap.ts";

/** Each returns undefined for a text in another format, and throws for a broken one in its own. */
const formats = [readJunit, readGradescopeResults, readTap];

export interface TestResults {
  tests: ReportedTest[];
  /** Why a file could not be read, if one could not. */
  problem?: string;
}

export function readTestResults(files: Buffer[]): TestResults {
  const tests: ReportedTest[][] = [];
  let problem: string | undefined;
  for (const file of files) {
    // Names must not depend on the folder that the tests happened to run in.
    const text = withoutScratchPaths(decodeFile(file));
    try {
      tests.push(readOne(text) ?? []);
    } catch (error) {
      problem ??= (error as Error).message;
    }
  }
  return { tests: tests.flat(), problem };
}

/** A folder of results may hold other files too, so one in no known format is passed over. */
function readOne(text: string): ReportedTest[] | undefined {
  for (const read of formats) {
    const tests = read(text);
    if (tests) return tests;
  }
  return undefined;
}
