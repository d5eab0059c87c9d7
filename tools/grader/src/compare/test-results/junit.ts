// JUnit XML. Its writers agree on little more than the element `testcase`, so the counts are not read.
import { XMLParser } from "fast-xml-parser";
import type { ReportedTest } from "#model";

interface Element {
  "@"?: Record<string, string>;
  "#text"?: string;
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: Element[];
  error?: Element[];
  skipped?: Element[];
  "system-out"?: Element[];
}

export const xmlOptions = {
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  htmlEntities: true,
  // Entity expansion is not limited here, because the size of the file is already limited.
  processEntities: {
    enabled: true,
    maxTotalExpansions: Number.POSITIVE_INFINITY,
    maxEntityCount: 0,
  },
};

const parser = new XMLParser({
  ...xmlOptions,
  attributesGroupName: "@",
  alwaysCreateTextNode: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

export function readJunit(file: string): ReportedTest[] | undefined {
  // On stdout, the XML comes after whatever the student's code printed as it was imported.
  const start = file.search(/(?:^[ \t]*|\?>)<testsuites?[\s>]/m);
  if (start === -1) return undefined;
  const text = file.slice(file.indexOf("<", start));
  // A truncated file is refused, or a test whose failure was not yet written would be read as passed.
  if (!/(<\/testsuites?>|<testsuites?\b[^<]*\/>)\s*$/.test(text.slice(-4096))) {
    throw new Error("the XML is cut off");
  }
  const root: Element = parser.parse(text);
  const cases = [...casesIn(root, [])];
  // When its worker dies, vitest lists the tests that never ended as if they had passed in no time.
  // A test that did run has its time to the nanosecond.
  const isVitest =
    root.testsuites?.[0]?.["@"]?.name === "vitest tests" ||
    cases.some(({ suites }) => suites.includes("vitest unhandled errors"));
  return cases.flatMap(({ element, suites }) => {
    const test = testOf(element, suites);
    const neverEnded = isVitest && test.outcome === "passed" && !Number(element["@"]?.time);
    return neverEnded ? [] : test;
  });
}

function* casesIn(
  parent: Element,
  suites: string[],
): Generator<{ element: Element; suites: string[] }> {
  for (const element of parent.testcase ?? []) yield { element, suites };
  // A suite's own failure, as in a hook, becomes a test with no name.
  const { failure, error } = parent;
  if (failure || error) yield { element: { failure, error }, suites };
  for (const child of parent.testsuites ?? []) yield* casesIn(child, suites);
  for (const child of parent.testsuite ?? [])
    yield* casesIn(child, [...suites, child["@"]?.name ?? ""]);
}

function testOf(element: Element, suites: string[]): ReportedTest {
  const { name = "", classname, file, status, result } = element["@"] ?? {};
  const uniqueId = /^\s*unique-id: (.*)/.exec(element["system-out"]?.[0]?.["#text"] ?? "")?.[1];
  const id = { name, file, class: classname, suite: suites.join(" > ") || undefined, uniqueId };
  const problems = [...(element.failure ?? []), ...(element.error ?? [])];
  // GoogleTest marks a disabled test only by an attribute.
  if (element.skipped || status === "notrun" || result === "skipped")
    return { ...id, outcome: "skipped", message: reasonOf(element.skipped?.[0]) };
  const [first] = problems;
  if (first === undefined) return { ...id, outcome: "passed" };
  return {
    ...id,
    outcome: element.failure ? "failed" : "error",
    message: messageOf(first, !element.failure),
    details: problems.map((problem) => problem["#text"] ?? "").join("\n"),
  };
}

const reasonOf = (skipped: Element | undefined) =>
  [skipped?.["@"]?.message, skipped?.["#text"]].filter(Boolean).join("\n") || undefined;

function messageOf(
  { "@": { message = "", type } = {}, "#text": text = "" }: Element,
  isError: boolean,
) {
  // Catch2 names an exception or a signal only in the text: after "FAILED:" and the indented assertion.
  const thrown = isError ? /^FAILED:\n(?: .*\n|with expansion:\n)*(\S.*)\n/.exec(text)?.[1] : "";
  if (thrown) return thrown.startsWith("SIG") ? thrown : `unexpected exception: ${thrown}`;
  // doctest calls every error just "exception".
  if (message === "" || message === "exception")
    return text.replace(/^FAILED:\s*/, "").split("\n")[0] || type;
  // Java leaves the exception's name out of its message.
  const name = isError ? /\w+(?:Exception|Error)$/.exec(type ?? "")?.[0] : undefined;
  return name && !message.includes(name) ? `${name}: ${message}` : message;
}
