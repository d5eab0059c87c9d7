import type { Case, Group } from "../assignment/model.ts";
import { cut, decodeFile, decodeOutput, hasMark } from "../base/text.ts";
import type { DiffRow, Fault, Status } from "../report/model.ts";
import type { Limits, Outcome } from "../run/protocol.ts";
import { diffRows } from "./diff.ts";
import { describeDifference } from "./difference.ts";
import { badEnding } from "./ending.ts";
import { withoutScratchPaths } from "./scratch-paths.ts";
import { type Rules, sameUnits, unitsOf } from "./units.ts";

export interface Verdict {
  status: Status;
  message: string;
  /** The output that differs. */
  output?: string;
  diff?: DiffRow[];
  fault?: Fault;
}

export type Judging = Pick<Group, "compare" | "ignoreCase" | "only" | "outputs">;

export const passed: Verdict = { status: "passed", message: "" };

export const judgedOutputs = ({ expected }: Case, { outputs }: Judging): string[] =>
  [...expected.keys()]
    .filter((name) => outputs?.includes(name) ?? true)
    .sort((a, b) => Number(b === "stdout") - Number(a === "stdout"));

/** A case's own pattern is for its stdout. The files that it leaves are judged by the group's. */
export const rulesFor = (output: string, testCase: Case, group: Judging): Rules => ({
  compare: group.compare,
  ignoreCase: group.ignoreCase,
  only: (output === "stdout" ? testCase.only : undefined) ?? group.only,
});

/** Undefined if the program left no such file. */
export function actualOutput(outcome: Outcome, name: string): Buffer | undefined {
  if (name === "stdout") return outcome.stdout;
  const entry = outcome.files.get(name);
  return entry?.kind === "file" ? entry.bytes : undefined;
}

export function judge(outcome: Outcome, testCase: Case, group: Judging, limits: Limits): Verdict {
  const ending = badEnding(outcome, limits, testCase.exitCode);
  if (ending !== undefined) {
    // An interpreter's last words name the exception.
    const said = outcome.limit || outcome.signal ? "" : lastWords(outcome.stderr);
    return said ? { ...ending, message: `${ending.message}: ${said}` } : ending;
  }

  for (const output of judgedOutputs(testCase, group)) {
    const golden = testCase.expected.get(output) as Buffer;
    const bytes = actualOutput(outcome, output);
    if (bytes === undefined) {
      const kind = outcome.files.get(output)?.kind;
      const message = kind ? `${output} is a ${kind}, not a file` : `${output} was not written`;
      return { status: "wrong-output", message, output };
    }
    if (bytes.equals(golden)) continue;

    const rules = rulesFor(output, testCase, group);
    // An editor's byte-order mark, or its UTF-16, is not what the golden's author meant.
    const isResaved = rules.compare !== "exact" && hasMark(golden) && !hasMark(bytes);
    const expected = unitsOf(isResaved ? decodeFile(golden) : decodeOutput(golden), rules);
    const actual = unitsOf(decodeOutput(bytes), rules);
    if (sameUnits(expected, actual)) continue;
    const subject = output === "stdout" ? "the output" : output;
    const message = describeDifference(subject, expected, actual, rules.only !== undefined);
    return { status: "wrong-output", message, output, diff: diffRows(expected, actual) };
  }
  return passed;
}

function lastWords(stderr: Buffer): string {
  const lines = decodeOutput(stderr.subarray(-4096)).trim().split("\n");
  const line = lines.findLast((one) => /^\S.*(Error|Exception)\b/.test(one)) ?? lines.at(-1) ?? "";
  return cut(withoutScratchPaths(line), 120);
}
