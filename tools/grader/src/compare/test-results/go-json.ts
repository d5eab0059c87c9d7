// What `go test -json` writes: an event on each line.
import type { ReportedTest } from "#model";

interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

const outcomes: Record<string, ReportedTest["outcome"]> = {
  pass: "passed",
  fail: "failed",
  skip: "skipped",
};

export function readGoJson(text: string): ReportedTest[] | undefined {
  // A package that does not build gets a line of plain text, and a run that is killed leaves half a line.
  const lines = text.split("\n").filter((line) => /^\{"(Time":"[^"]*","|)Action":.*\}$/.test(line));
  if (lines.length === 0) return undefined;
  const logs = new Map<string, string>();
  const tests = new Map<string, ReportedTest>();
  for (const line of lines) {
    const { Action, Package, Test, Output = "" }: GoEvent = JSON.parse(line);
    logs.set(`${Package} ${Test}`, (logs.get(`${Package} ${Test}`) ?? "") + Output);
    // Before Go 1.20, a verdict that follows a print without a line break comes only as output.
    const [, verdict = Action, name = Test] =
      /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)\n$/.exec(Output) ?? [];
    const outcome = outcomes[verdict.toLowerCase()];
    const key = `${Package} ${name}`;
    if (name && outcome && tests.get(key)?.outcome !== "failed")
      tests.set(key, { name, class: Package, outcome });
  }
  return leavesOf(tests).map(([test, failed]) => {
    const details = logs.get(`${test.class} ${(failed ?? test).name}`) ?? "";
    const log = details.replace(/^ *(===|---) [A-Z]+\b.*\n/gm, "");
    const message = (/^ +\S+\.go:\d+: (.*)/m.exec(log) ?? /^(.+)/m.exec(log))?.[1];
    return failed ? { ...test, outcome: "failed", message, details: log } : test;
  });
}

/**
 * Pairs each test that has no subtests with the test that makes it fail: itself, or a parent that has
 * no failed subtest.
 */
function leavesOf(tests: Map<string, ReportedTest>): [ReportedTest, ReportedTest | undefined][] {
  const parentsOf = ({ class: pack, name }: ReportedTest) =>
    [...name.matchAll(/\//g)].flatMap(
      ({ index }) => tests.get(`${pack} ${name.slice(0, index)}`) ?? [],
    );
  const all = [...tests.values()];
  const failed = new Set(all.filter(({ outcome }) => outcome === "failed"));
  for (const parent of [...failed].flatMap(parentsOf)) failed.delete(parent);
  const parents = new Set(all.flatMap(parentsOf));
  return all
    .filter((test) => !parents.has(test))
    .map((test) => [test, [test, ...parentsOf(test)].find((other) => failed.has(other))]);
}
