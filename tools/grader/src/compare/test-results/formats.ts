// The formats in which unit tests may report their results.

import { decodeFile } from "@goldleaf/base";
import { withoutScratchPaths } from "#languages";
import type { ReportedTest, TestId } from "#model";
import { readAutolab } from "./autolab.ts";
import { readCargo } from "./cargo.ts";
import { readCatch2 } from "./catch2.ts";
import { readCheck50 } from "./check50.ts";
import { readGoJson } from "./go-json.ts";
import { readGradescopeResults } from "./gradescope.ts";
import { readJestResults } from "./jest.ts";
import { readJunit } from "./junit.ts";
import { readOk } from "./ok.ts";
import { readTap } from "./tap.ts";
import { readUnittestLog } from "./unittest.ts";

/**
 * Each reader returns undefined for a text in another format, and throws for a broken text in its own
 * format.
 */
const formats = [
  readCheck50,
  readOk,
  readAutolab,
  readGoJson,
  readJunit,
  readJestResults,
  readCatch2,
  readGradescopeResults,
  readCargo,
  readUnittestLog,
  readTap,
];

export interface TestResults {
  tests: ReportedTest[];
  /** Why a file could not be read, if one could not. */
  problem?: string;
}

/**
 * Results that are written to stdout are mixed with whatever the student's code prints, which can look
 * like another format. So every format is tried, and the one that finds most of the `isListed` tests
 * is believed. A folder of results may hold other files too, so one in no known format is passed over.
 */
export function readTestResults(
  files: Buffer[],
  isListed?: (test: TestId) => boolean,
): TestResults {
  const read = files.map((file): TestResults => {
    // Names must not depend on the folder that the tests happened to run in.
    const text = withoutScratchPaths(decodeFile(file));
    const found = ({ tests }: TestResults) => (isListed ? tests.filter(isListed).length : 0);
    let best: TestResults | undefined;
    for (const format of formats) {
      const reading = readAs(format, text);
      if (reading && (!best || found(reading) > found(best))) best = reading;
      if (best && !isListed) break;
    }
    return best ?? { tests: [] };
  });
  return {
    tests: read.flatMap(({ tests }) => tests),
    problem: read.find(({ problem }) => problem)?.problem,
  };
}

function readAs(format: (typeof formats)[number], text: string): TestResults | undefined {
  try {
    const tests = format(text);
    return tests && { tests };
  } catch (error) {
    return { tests: [], problem: (error as Error).message };
  }
}
