// Jest's reporter. It reports what the test runner cannot see: a file that does not load, and the end of
// the run.
import { relative } from "node:path";
import { emit } from "./events.ts";
import { failureOf } from "./failure.ts";

interface FileResult {
  testFilePath: string;
  testResults: unknown[];
  testExecError?: { message?: string };
}

export default class Reporter {
  onTestFileResult(_test: unknown, { testFilePath, testResults, testExecError }: FileResult): void {
    const isEmpty = /^Your test suite must contain at least one test/.test(
      `${testExecError?.message}`,
    );
    if (testExecError === undefined || testResults.length > 0 || isEmpty) return;
    const id = [relative(process.cwd(), testFilePath)];
    emit({ event: "start", id, isLoading: true });
    emit({ event: "end", id, failure: failureOf(testExecError) });
  }

  onRunComplete(): void {
    emit({ event: "done" });
  }
}
