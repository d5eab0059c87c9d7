// Reads what drivers/catch2/driver.cpp lists, and Catch2's report on one test.

import { readCatch2 } from "#compare";
import type { ReportedTest } from "#model";
import type { CppFramework, Verdict } from "./cpp-suite.ts";
import type { UnitTest } from "./events.ts";

/** Tests may share a name if their tags or classes differ. The id of each later one ends in its number. */
export const readList: CppFramework["readList"] = (list, file) => {
  const counts = new Map<string, number>();
  return [...list.toString().matchAll(/([^\0]*)\0([^\0]*)\0/g)].map(
    ([, writtenIn = "", name = ""]) => {
      const number = (counts.get(name) ?? 0) + 1;
      counts.set(name, number);
      const id = [file, number > 1 ? `${name}\n${number}` : name];
      return { test: { id, file, name }, writtenIn };
    },
  );
};

export const requestFor = ({ id, name }: UnitTest): string =>
  `${id.at(-1)?.slice(name.length + 1) || 1} ${name}`;

export function readReport(report: Buffer): Verdict | undefined {
  let tests: ReportedTest[] | undefined;
  try {
    tests = readCatch2(report.toString());
  } catch {
    return undefined;
  }
  if (tests?.[0] === undefined) return tests && { isAbsent: true };
  const { outcome, message = "", details = "" } = tests[0];
  if (outcome === "passed" || outcome === "skipped") return { isSkipped: outcome === "skipped" };
  const [, file, line] = /^at (.*):(\d+)$/.exec(details) ?? [];
  const stack = file ? [{ file, line: Number(line) }] : [];
  return { failure: { kind: outcome === "error" ? "error" : "assertion", message, stack } };
}
