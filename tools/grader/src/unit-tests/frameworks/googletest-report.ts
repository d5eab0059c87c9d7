// Reads the JSON in which GoogleTest lists its tests, and reports on a run.

import type { CppFramework, Verdict } from "./cpp-suite.ts";
import type { TestFailure, UnitTest } from "./events.ts";

interface Entry {
  name: string;
  file?: string;
  value_param?: string;
  type_param?: string;
  result?: string;
  failures?: { failure: string }[];
}

/** GoogleTest adds a failing test to this suite for each table of tests that has no rows. */
export const emptyTables = "GoogleTestVerification";

/** Undefined if the JSON is cut off. */
function entriesIn(report: Buffer): (Entry & { suite: string })[] | undefined {
  // Where `char` is signed, each byte of a letter outside ASCII is escaped as if it were a character.
  const bytes = report
    .toString("latin1")
    .replace(/\\(?:u00([89A-F]\w)|.)/g, (escaped, hex) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : escaped,
    );
  try {
    const { testsuites }: { testsuites: { name: string; testsuite: Entry[] }[] } = JSON.parse(
      Buffer.from(bytes, "latin1").toString(),
    );
    return testsuites.flatMap(({ name, testsuite }) =>
      testsuite.map((entry) => ({ ...entry, suite: name })),
    );
  } catch {
    return undefined;
  }
}

export const readList: CppFramework["readList"] = (list, file) => {
  const rowCounts = new Map<string, number>();
  /**
   * The student's code may decide the name of a row, as in `Small/Area.Fits/2x3`, or of a type, as in
   * `Area/Box.Fits`. So such a test also gets a place.
   */
  function placeOf({ suite, name, value_param, type_param }: Entry & { suite: string }) {
    if (value_param === undefined && type_param === undefined) return undefined;
    const table = `${type_param === undefined ? suite : suite.replace(/\/[^/]*$/, "")}.${name.split("/")[0]}`;
    rowCounts.set(table, (rowCounts.get(table) ?? 0) + 1);
    return `${table}#${rowCounts.get(table)}`;
  }
  return (entriesIn(list) ?? []).map((entry) => {
    const name = `${entry.suite}.${entry.name}`;
    const test = { id: [file, name], file, name, method: entry.name, place: placeOf(entry) };
    return { test, writtenIn: entry.file ?? file };
  });
};

export function readReport(report: Buffer, test: UnitTest): Verdict | undefined {
  const entries = entriesIn(report);
  if (entries === undefined) return undefined;
  const own = entries.find(({ suite, name }) => `${suite}.${name}` === test.name);
  if (own?.suite === emptyTables) return { isSkipped: true };
  // A failure in the set-up of a suite or of the program is an entry without a name.
  const failed = [own, ...entries.filter(({ name }) => name === "")].find(
    (entry) => entry?.failures,
  );
  if (failed) return { failure: failureOf(failed.failures?.[0]?.failure ?? "") };
  if (own === undefined) return { isAbsent: true };
  return {
    isSkipped: own.result !== "COMPLETED",
    hasOtherFailure: entries.some(({ failures }) => failures),
  };
}

function failureOf(text: string): TestFailure {
  const [, file, line, message = ""] = /^(?:(.*):(\d+)|.*)\n([\s\S]*)/.exec(text) ?? [];
  const thrown = /^(?:Unknown )?C\+\+ exception(?: with description "([\s\S]*)")? thrown in/.exec(
    message,
  );
  const stack = file ? [{ file, line: Number(line) }] : [];
  return thrown
    ? { kind: "error", message: `an exception${thrown[1] ? ` (${thrown[1]})` : ""}`, stack }
    : { kind: "assertion", message: withEqualityInOneLine(message), stack };
}

/** GoogleTest lists both sides, and gives the value of each unless the side is written as that value. */
const withEqualityInOneLine = (message: string) =>
  message
    .trimEnd()
    .replace(
      /^Expected equality of these values:\n {2}(.*)(?:\n {4}Which is: (.*))?\n {2}(.*)(?:\n {4}Which is: (.*))?/,
      (_, left, leftValue = left, right, rightValue = right) =>
        `expected ${left} == ${right}, but that is ${leftValue} == ${rightValue}`,
    );
