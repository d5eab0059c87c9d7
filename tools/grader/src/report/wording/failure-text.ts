// The parts of a failure, as the text that every format shows.

import { count, printable, revealing, splitLines } from "@goldleaf/base";
import type { Turn } from "@goldleaf/sandbox";
import type { Check, Counterexample, DiffRow, Fault, Tally } from "#model";
import { whereIs } from "./phrase.ts";

/** A check's status for people. A shell line that exits with 1 has said no, and has not crashed. */
export function statusLabel({ status, evidence, cause }: Check): string {
  const inner = cause?.kind === "both" ? cause.causes[0] : cause;
  const isSignal = inner !== undefined && "ending" in inner && inner.ending?.by === "signal";
  const ofRuns = ["ending", "mismatch", "located", "on-input", "differs", "call-differs"];
  const isOfRun = evidence !== undefined || ofRuns.includes(inner?.kind ?? "");
  if (status === "error") return "not graded";
  return status === "crashed" && !isOfRun && !isSignal ? "failed" : status;
}

export function describeShrinking({ shrunk }: Counterexample): string {
  if (shrunk === undefined) return "On this input";
  const { from, to, stoppedEarly, simplified } = shrunk;
  const sameLines = simplified ? "Shrunk to plainer values" : "Not shrunk";
  const how = to < from ? `Shrunk from ${count(from, "line")} to ${to}` : sameLines;
  if (stoppedEarly) return `${how} (the search stopped early, so a smaller input may fail too)`;
  return to < from || simplified ? how : "No smaller input was found";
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

/** Each suspect line as the fact that it is, and under it the source. */
export const suspectLines = ({ suspects = [] }: Check): string[] =>
  suspects.flatMap(({ file, line, code, isBranch, failing, passing }) => {
    const share = ({ ran, of }: Tally) =>
      ran === of ? `all ${of}` : `${ran === 0 ? "none" : ran} of ${of}`;
    const failed = failing.of === 1 ? "the one failing run" : `${share(failing)} failing runs`;
    const fact = `in ${failed} and in ${share(passing)} passing ones`;
    return [
      `${file}:${line} ${isBranch ? "has a branch that was taken" : "ran"} ${fact}`,
      `    ${code}`,
    ];
  });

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
  !counts && /differs$/.test(cause?.kind ?? "")
    ? "This goes beyond the tests, and costs no points."
    : "";
