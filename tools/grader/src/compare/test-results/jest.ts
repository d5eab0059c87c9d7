// The report that `jest --json` writes.
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import type { ReportedTest } from "#model";

const test = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
});
const file = z.object({
  name: z.string(),
  status: z.string(),
  message: z.string(),
  assertionResults: z.array(test),
});

/** A test's file is used as its class. */
export function readJestResults(text: string): ReportedTest[] | undefined {
  // On stdout, the report comes after whatever the student's code printed.
  const start = text.lastIndexOf('{"numFailedTestSuites":');
  if (start === -1) return undefined;
  const json = JSON.parse(text.slice(start).split("\n")[0] as string);
  const { data: files } = z.array(file).safeParse(json.testResults);
  if (!files) throw new Error('the JSON has no "testResults" in the form that Jest writes');

  return files.flatMap(({ name, status, message, assertionResults }) => {
    const tests = assertionResults.map((result) => testOf(result, name));
    // A file can fail by itself, as it loads or in `afterAll`. One that only holds no test is a helper.
    const failsAlone =
      status === "failed" &&
      !tests.some(({ outcome }) => outcome === "failed") &&
      !message.includes("must contain at least one test");
    const said = message.replace(/^.*Test suite failed to run.*/m, "");
    return failsAlone
      ? [...tests, { name: "", class: name, outcome: "error", ...wordsOf(said) }]
      : tests;
  });
}

const testOf = (result: z.output<typeof test>, className: string): ReportedTest => ({
  name: result.title,
  class: className,
  suite: result.ancestorTitles.join(" > ") || undefined,
  outcome: result.status === "passed" || result.status === "failed" ? result.status : "skipped",
  ...(result.status === "failed" && wordsOf(result.failureMessages?.join("\n") ?? "")),
});

function wordsOf(text: string): Pick<ReportedTest, "message" | "details"> {
  const details = stripVTControlCharacters(text).trim();
  return { message: details.split(/\n\s+at /)[0], details };
}
