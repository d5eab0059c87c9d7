import { XMLBuilder } from "fast-xml-parser";
import { printable, printableLine } from "../base/text.ts";
import type { Check, Report, Result } from "../model/report.ts";
import { failureLines } from "./evidence-text.ts";
import { missingFileJson } from "./json.ts";
import { messageOf } from "./wording/describe-cause.ts";

const builder = new XMLBuilder({
  ignoreAttributes: false,
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

type Element = "failure" | "error" | "skipped";

interface TestCase {
  group: string;
  name: string;
  status: string;
  message: string;
  body: string;
  element?: Element;
  seconds?: number;
}

/** A failed note is `skipped`, so that it turns no build red. */
function elementOf({ status, counts }: Check): Element | undefined {
  if (status === "passed") return undefined;
  if (status === "skipped" || !counts) return "skipped";
  return status === "error" ? "error" : "failure";
}

const testCasesOf = ({ checks, missingFiles }: Result): TestCase[] => [
  ...checks.map((check) => ({
    ...check,
    message: messageOf(check),
    body: failureLines(check).join("\n"),
    element: elementOf(check),
  })),
  ...missingFiles.map((file) => ({
    ...missingFileJson(file),
    body: "",
    element: "skipped" as const,
  })),
];

const countOf = (tests: TestCase[], wanted: Element) =>
  tests.filter(({ element }) => element === wanted).length;

const timeOf = (tests: TestCase[]) =>
  tests.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3);

/** `skipped` is not among them, since Jenkins's schema refuses it on `testsuites`. */
const totals = (tests: TestCase[]) => ({
  "@_tests": tests.length,
  "@_failures": countOf(tests, "failure"),
  "@_errors": countOf(tests, "error"),
  "@_time": timeOf(tests),
});

/** All text passes through `printable`, which spells out the characters that XML forbids. */
export function renderJunit({ results }: Report): string {
  const suites = results.map((result) => ({ result, tests: testCasesOf(result) }));
  const testsuite = suites.map(({ result, tests }) => {
    // Some readers show only `classname`, and drop a second test of the same name.
    const suite = printableLine(`${result.assignment}.${result.submission}`);
    const testcase = tests.map(({ group, name, status, message, body, element, seconds = 0 }) => ({
      "@_classname": `${suite}.${printableLine(group)}`,
      "@_name": printableLine(name),
      "@_time": seconds.toFixed(3),
      ...(element && {
        [element]: { "@_message": printableLine(message), "@_type": status, "#text": body },
      }),
    }));
    const log = result.build ? { "system-err": printable(result.build.log) } : {};
    const skipped = countOf(tests, "skipped");
    return { "@_name": suite, ...totals(tests), "@_skipped": skipped, testcase, ...log };
  });
  return builder.build({
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: { ...totals(suites.flatMap(({ tests }) => tests)), testsuite },
  });
}
