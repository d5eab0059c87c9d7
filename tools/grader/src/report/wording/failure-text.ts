// The parts of a failure, as the text that every format shows.

import { count, printable, revealing, splitLines } from "@goldleaf/base";
import type { Turn } from "@goldleaf/sandbox";
import {
  type Cause,
  type Check,
  type Counterexample,
  type DiffRow,
  type Fault,
  isVariedCause,
  type Tally,
} from "#model";
import { whereIs } from "./phrase.ts";

/** A check's status for people. A shell line that exits with 1 has said no, and has not crashed. */
export function statusLabel({ status, evidence, cause }: Check): string {
  const inner = cause?.kind === "both" ? cause.causes[0] : cause;
  const isSignal = inner !== undefined && "ending" in inner && inner.ending?.by === "signal";
  const ofRuns = ["ending", "mismatch", "located", "on-input", "differs", "call-differs"];
  const isOfRun = evidence !== undefined || ofRuns.includes(inner?.kind ?? "");
  if (status === "error") return "not graded";
  if (isWrongExit(cause)) return "wrong-exit-status";
  return status === "crashed" && !isOfRun && !isSignal ? "failed" : status;
}

/** The program ended by itself, with no error, and only its exit status is not the wanted one. */
export function isWrongExit(cause: Cause | undefined): boolean {
  if (cause?.kind === "ending") return cause.ending.by === "status" && !cause.isNamed;
  return cause !== undefined && "cause" in cause && isWrongExit(cause.cause);
}

export function describeShrinking({ shrunk }: Counterexample): string {
  if (shrunk === undefined) return "On this input";
  const { from, to, stoppedEarly, simplified } = shrunk;
  const sameLines = simplified ? "Shrunk to plainer values" : "Not shrunk";
  const how =
    to < from ? `Shrunk from ${count(from, "line")} to ${to || "an empty input"}` : sameLines;
  if (stoppedEarly) return `${how} (the search stopped early, so a smaller input may fail too)`;
  return to < from || simplified ? how : "On this input";
}

/** A changed line shows the white space that the eye would miss. */
export function rowText({ kind, text, noNewline }: DiffRow): string {
  if (kind === "same") return printable(text);
  const dotted = revealing(text.replace(/^ +| {2,}| (?=\r?$)/g, (gap) => "·".repeat(gap.length)));
  return dotted.replaceAll("\t", "→") + (noNewline ? "  (no newline)" : "");
}

/** A fault as lines of text. Quoted source is indented. */
export function faultLines(fault: Fault): string[] {
  const [first, ...callers] = fault.frames;
  const own = first
    ? [`${fault.what} ${whereIs(first)}`, `    ${first.code ?? ""}`.trimEnd()]
    : [fault.what];
  const calls = callers.map((frame) => `  called ${whereIs(frame).replace(/^\w+/, "from")}`);
  return [...own.filter(Boolean), ...calls, ...(fault.detail ? faultLines(fault.detail) : [])];
}

/** Each suspect line with its source, and why it stands out. The first says what follows from that. */
export const suspectLines = ({ suspects = [] }: Check): { source: string; why: string }[] =>
  suspects.map(({ file, line, code, isBranch, failing, passing }, rank) => {
    const share = ({ ran, of }: Tally, how: string) =>
      of === 1
        ? `${ran === 0 ? "not " : ""}in the one run that ${how}`
        : `in ${ran === of ? "all" : `${ran === 0 ? "none" : ran} of the`} ${of} runs that ${how}`;
    const what = isBranch ? "A condition here took the same branch" : "This line was reached";
    const lesson = rank === 0 ? " So the mistake may be here or close by." : "";
    return {
      source: `${file}:${line}  ${code?.trim()}`,
      why: `${what} ${share(failing, "failed")}, and ${share(passing, "passed")}.${lesson}`,
    };
  });

/** Shows a long `Try it` command a step to a line. Every shell reads it as it would the one line. */
export function inSteps(command: string): string {
  if (command.length <= 64) return command;
  const pieces = command.match(/'[^']*'|"(?:\\.|[^"\\])*"|\\.| && |./gs) ?? [];
  return pieces.map((piece) => (piece === " && " ? " &&\n" : piece)).join("");
}

/** What a `Try it` line needs beyond the language itself, by what shows that in the line. */
const needs: [sign: RegExp, note: string][] = [
  [
    /ConsoleLauncher/,
    "If JUnit is not installed, first save junit-platform-console-standalone.jar in your folder. It is linked from junit.org.",
  ],
  [
    /assertj-core|mockito-core|hamcrest\.jar/,
    "Save the jars of the tests' other libraries there too.",
  ],
  [/python3 -m pytest/, "It needs pytest, which pip can install."],
  [/-lgtest/, "It needs GoogleTest to be installed."],
];

/** What a student should know before running this check's `Try it` line. */
export function noteOnCommand({ status, command = "" }: Pick<Check, "status" | "command">): string {
  const mayNotStop = ["timed-out", "output-limit", "memory-limit"].includes(status);
  return [
    ...needs.flatMap(([sign, note]) => (sign.test(command) ? note : [])),
    ...(mayNotStop ? ["It may not stop by itself. To stop it, press Ctrl+C."] : []),
  ].join(" ");
}

/** Each line of a dialogue, with who said it. */
export const dialogueLines = (turns: Turn[]): [speaker: string, line: string][] =>
  turns.flatMap(({ by, text }) =>
    by === "gap"
      ? [["", "⋮"] as [string, string]]
      : splitLines(text).map((line): [string, string] => [
          by === "judge" ? "judge" : "you",
          printable(line.replace(/\n$/, "")),
        ]),
  );

/** For a failure on a varied input or call. Empty for any other. */
export const costsNothing = ({ counts, cause }: Check): string =>
  !counts && isVariedCause(cause) ? "This goes beyond the tests, and costs no points." : "";
