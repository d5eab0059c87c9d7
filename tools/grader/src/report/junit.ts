import { printable, printableLine } from "@goldleaf/base";
import { XMLBuilder } from "fast-xml-parser";
import type { Check, Report, Result } from "#model";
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
  body(): string;
  element?: Element;
  seconds?: number;
}

/** A failed note and a missing mark are `skipped`, so that they turn no build red. */
function elementOf({ status, counts, bonus }: Check): Element | undefined {
  if (status === "passed") return undefined;
  if (status === "skipped" || status === "unmarked" || !counts || bonus) return "skipped";
  return status === "error" ? "error" : "failure";
}

const testCasesOf = ({ checks, missingFiles }: Result): TestCase[] => [
  ...checks.map((check) => ({
    ...check,
    message: messageOf(check),
    body: () => failureLines(check).join("\n"),
    element: elementOf(check),
  })),
  ...missingFiles.map((file) => ({
    ...missingFileJson(file),
    body: () => "",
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

/** The XML in pieces, a submission at a time. `printable` spells out the characters that XML forbids. */
export function* junitPieces({ results }: Report): Generator<string> {
  const all = results.flatMap(testCasesOf);
  const [start, end] = builder
    .build({
      "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
      testsuites: { ...totals(all), "#text": "SUITES" },
    })
    .split("SUITES");
  yield `${start}\n`;
  for (const result of results) yield builder.build({ testsuite: suiteOf(result) });
  yield `${end}`;
}

function suiteOf(result: Result) {
  const tests = testCasesOf(result);
  // Some readers show only `classname`, and drop a second test of the same name.
  const suite = printableLine(`${result.assignment}.${result.submission}`);
  const testcase = tests.map(({ group, name, status, message, body, element, seconds = 0 }) => ({
    "@_classname": `${suite}.${printableLine(group)}`,
    "@_name": printableLine(name),
    "@_time": seconds.toFixed(3),
    ...(element && {
      [element]: { "@_message": printableLine(message), "@_type": status, "#text": body() },
    }),
  }));
  const log = result.build ? { "system-err": printable(result.build.log) } : {};
  return {
    "@_name": suite,
    ...totals(tests),
    "@_skipped": countOf(tests, "skipped"),
    testcase,
    ...log,
  };
}
