// The log that `python3 -m unittest -v` writes to stderr. A file may hold the logs of several runs.
import type { ReportedTest, TestId } from "#model";

/**
 * A test's title is "test_add (calc.Sum.test_add)", or "test_add (calc.Sum)" before Python 3.11. The title
 * of a file of doctests is just its path.
 */
const title = String.raw`(?:(?<name>\S.{0,200}?) \((?<owner>[^\s()]{0,300}?)(?:\.\k<name>)?\)|(?<path>\S.{0,300}?)(?=(?: \[\d+\])?\nDoctest: ))`;
/** A second line is the start of the test's docstring, unless it is the title of the next test. */
const start = new RegExp(
  String.raw`(?:^|(?<= \.\.\. ))${title}(?:\n(?!test\w* \([A-Za-z_]\w*\.[\w.]+\) \.\.\. ).*?)? \.\.\. `,
  "gm",
);
const verdict =
  /(?:ok|FAIL|ERROR|skipped ['"](?<reason>.*).|(?:un)?expected (?:failure|success))$/gm;
/** The parameters of a subtest follow the title. */
const account = new RegExp(
  String.raw`^(?<kind>FAIL|ERROR): ${title}(?: [[(].*)?\n(?:.*\n)?-{70}\n(?<details>[^]*)`,
);

export function readUnittestLog(log: string): ReportedTest[] | undefined {
  const text = log.replaceAll("\r\n", "\n");
  if (!/^Ran \d+ tests? in |^\w+ \([\w.]+\)(\n.*)? \.\.\. /m.test(text)) return undefined;
  const tests = text.split(/^-{70}\nRan \d+ tests? in .*/m).flatMap(testsOfRun);
  return tests.length > 0 ? tests : undefined;
}

/** A run lists each test as it goes, and at its end gives an account of each failure. */
function testsOfRun(log: string): ReportedTest[] {
  const [progress = "", ...accounts] = log.split(
    /^={70}\n(?=FAIL: |ERROR: |UNEXPECTED SUCCESS: )/m,
  );
  const failures = accounts.flatMap(failureIn);
  const starts = [...progress.matchAll(start)];
  const listed = starts.flatMap((match, at): ReportedTest[] => {
    const id = idOf(match);
    const next = starts[at + 1];
    const said = progress.slice(match.index + match[0].length, next?.index);
    // Since Python 3.15, a doctest is listed again after those of its examples that fail or are skipped.
    if (said.startsWith("\n") && next && isSame(idOf(next), id)) return [];
    const failure = failures.find((failed) => isSame(failed, id) || isTearDownOf(failed, id));
    if (failure) return [{ ...failure, ...id }];
    const last = [...said.replace(/\nStderr:\n.*/s, "").matchAll(verdict)].at(-1);
    return last ? [{ ...id, outcome: outcomeOf(last[0]), message: last.groups?.reason }] : [];
  });
  return [...listed, ...failures.filter((failed) => !listed.some((test) => isSame(test, failed)))];
}

function failureIn(text: string): ReportedTest[] {
  const match = account.exec(text);
  if (match === null) return [];
  const details = match.groups?.details?.trim() ?? "";
  const outcome = match.groups?.kind === "FAIL" ? "failed" : "error";
  // The exception is the first line after the last frame that is not indented.
  const message = /^ {2}File .*\n(?: .*\n)*(?! {2}File)(\S.*)/m.exec(details)?.[1];
  return [{ ...idOf(match), outcome, message, details }];
}

function idOf({ groups: { name, owner, path = "" } = {} }: RegExpMatchArray): TestId {
  if (name === "unittest.case.FunctionTestCase") return { name: owner ?? name };
  return { name: name ?? path, class: owner || undefined };
}

function outcomeOf(word: string): ReportedTest["outcome"] {
  if (word === "ok") return "passed";
  if (word === "ERROR") return "error";
  return /^(skipped|expected)/.test(word) ? "skipped" : "failed";
}

const isSame = (a: TestId, b: TestId) => a.name === b.name && a.class === b.class;

/** A class or a module that fails as it is torn down fails its tests. */
const isTearDownOf = (fixture: TestId, test: TestId) =>
  (fixture.name === "tearDownClass" && fixture.class === test.class) ||
  (fixture.name === "tearDownModule" && fixture.class === test.class?.replace(/\.\w+$/, ""));
