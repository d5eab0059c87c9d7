// Catch2's own XML, from `--reporter xml`. Its JUnit XML leaves out a test that has no assertion, and
// does not say which sections make one test case.
import { XMLParser } from "fast-xml-parser";
import type { ReportedTest } from "#model";
import { xmlOptions } from "./junit.ts";

/** With `preserveOrder`, an element is `{ Name: children, ":@": attributes }`. */
type Node = Record<string, unknown>;

interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Node[];
}

const parser = new XMLParser({ ...xmlOptions, preserveOrder: true });

export function readCatch2(file: string): ReportedTest[] | undefined {
  const start = file.search(/^<Catch(2TestRun)?[\s>]/m);
  if (start === -1) return undefined;
  if (!/<\/Catch(2TestRun)?>\s*$/.test(file.slice(-4096))) throw new Error("the XML is cut off");
  return elementsIn(parser.parse(file.slice(start)))
    .filter(({ tag }) => tag === "TestCase")
    .map(testOf);
}

function testOf({ attributes: { name = "", filename }, children }: Element): ReportedTest {
  const within = elementsIn(children);
  const first = (...tags: string[]) => within.find(({ tag }) => tags.includes(tag));
  const { success, skips } = first("OverallResult")?.attributes ?? {};
  const test = { name, file: filename };
  if (success === "true")
    return Number(skips) > 0
      ? { ...test, outcome: "skipped", message: textOf(first("Skip")) }
      : { ...test, outcome: "passed" };
  const fault = within.find(
    ({ tag, attributes }) =>
      ["Failure", "Exception", "FatalErrorCondition"].includes(tag) ||
      (tag === "Expression" && attributes.success === "false"),
  );
  if (fault === undefined)
    return { ...test, outcome: "failed", message: "the test is meant to fail, and did not" };
  const { filename: path, line } = fault.attributes;
  return {
    ...test,
    ...describe(fault, within.slice(0, within.indexOf(fault))),
    details: `at ${path}:${line}`,
  };
}

function describe(fault: Element, before: Element[]): Pick<ReportedTest, "outcome" | "message"> {
  const parts = [fault, ...elementsIn(fault.children)];
  const text = (wanted: string) => textOf(parts.find(({ tag }) => tag === wanted));
  const [thrown, signal] = [text("Exception"), text("FatalErrorCondition")];
  if (signal !== undefined) return { outcome: "error", message: signal };
  if (thrown !== undefined) return { outcome: "error", message: `an exception (${thrown})` };
  const [written, values] = [text("Original"), text("Expanded")];
  const macro = fault.attributes.type ?? "";
  const said = macro.includes("THROWS")
    ? `${macro}(${written}) failed${values === written ? ": nothing was thrown" : `: ${values}`}`
    : (text("Failure") ??
      `expected ${written}${values === written ? "" : `, but that is ${values}`}`);
  // What INFO and CAPTURE say comes just before the failure.
  const notes = before.slice(before.findLastIndex(({ tag }) => tag !== "Info") + 1).map(textOf);
  return { outcome: "failed", message: notes.length > 0 ? `${said} (${notes.join(", ")})` : said };
}

/** Every element among and below `nodes`, in the order of the file. */
const elementsIn = (nodes: Node[]): Element[] =>
  nodes.flatMap(({ ":@": attributes = {}, ...rest }) =>
    Object.entries(rest).flatMap(([tag, children]) =>
      Array.isArray(children)
        ? [{ tag, attributes, children } as Element, ...elementsIn(children)]
        : [],
    ),
  );

const textOf = (element: Element | undefined) =>
  element?.children.map((node) => node["#text"] ?? "").join("");
