// The Test Anything Protocol.
import { Parser, type Result } from "tap-parser";
import { stringify } from "yaml";
import type { ReportedTest } from "#model";

type Event = [type: string, value: unknown];

export function readTap(text: string): ReportedTest[] | undefined {
  // `go test` ends with "ok", a tab and a package's name. That line must not be taken for TAP.
  if (!/^\s{0,40}(not )?ok\b(?! *\t[^\d-])/m.test(text)) return undefined;
  const events = Parser.parse(text.replaceAll("\r\n", "\n")) as Event[];
  const isCatch2 = !/^TAP version/m.test(text) && /^# .*\n(not )?ok \d+ - .* for: /m.test(text);
  return isCatch2 ? byComment(events) : testsIn(events, []);
}

/** A line that follows subtests sums them up, and names their suite. */
function testsIn(events: Event[], suites: string[]): ReportedTest[] {
  let children: Event[] = [];
  const tests = events.flatMap(([type, value]) => {
    if (type === "child") children = value as Event[];
    if (type !== "assert") return [];
    const own = testOf(value as Result, suites);
    const inner = testsIn(children, [...suites, own.name]);
    children = [];
    if (inner.length === 0) return [own];
    // A suite can fail by itself, as in a hook that runs after its tests.
    const failsAlone =
      own.outcome === "failed" && inner.every(({ outcome }) => outcome !== "failed");
    return failsAlone ? inner.map(({ name, suite }) => ({ ...own, name, suite })) : inner;
  });
  // Subtests that were not summed up belong to a suite that never ended. Its comment names it.
  const comment = children.find(([type]) => type === "comment")?.[1];
  const name = /^# Subtest: (.*)/.exec(`${comment}`)?.[1];
  return name === undefined ? tests : [...tests, ...testsIn(children, [...suites, name])];
}

function testOf({ ok, id, name, skip, todo, diag }: Result, suites: string[]): ReportedTest {
  const said = skip || (diag?.error?.message ?? diag?.error ?? diag?.message);
  const { duration_ms: _, ...details } = diag ?? {};
  return {
    name: name || `test ${id}`,
    suite: suites.join(" > ") || undefined,
    outcome: skip || todo ? "skipped" : ok ? "passed" : "failed",
    message: typeof said === "string" ? said : undefined,
    details: diag ? stringify(details) : undefined,
  };
}

/** Catch2 writes a line for each assertion, after a comment that names its test. */
function byComment(events: Event[]): ReportedTest[] {
  let name = "";
  const tests = new Map<string, ReportedTest>();
  for (const [type, value] of events) {
    if (type === "comment" && !/^# (test count|failed \d)/.test(`${value}`))
      name = `${value}`.replace(/^#/, "").trim();
    if (type !== "assert" || tests.get(name)?.outcome === "failed") continue;
    const assertion = testOf(value as Result, []);
    tests.set(name, { name, outcome: assertion.outcome, message: assertion.name });
  }
  // Without the plan that ends the file, the last test may have had more assertions to come.
  const isWhole = events.some(([type]) => type === "plan");
  if (!isWhole && tests.get(name)?.outcome === "passed") tests.delete(name);
  return [...tests.values()];
}
