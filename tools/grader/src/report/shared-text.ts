// What every format says in the same words.

import { join as joinWords } from "shlex";
import { groupBy } from "../base/group-by.ts";
import { count, cut, decodeOutput, printable, splitLines, wellFormed } from "../base/text.ts";
import type { Input } from "../model/assignment.ts";
import type { Fault, Frame } from "../model/cause.ts";
import type { Turn } from "../model/job.ts";
import type {
  Check,
  Counterexample,
  Evidence,
  GroupScore,
  MissingFile,
  Result,
  Score,
  Tally,
} from "../model/report.ts";
import { type DiffRow, hasFailed } from "../model/verdict.ts";
import { describeMissingFile } from "./wording/describe-cause.ts";

export const formatScore = ({ score, maxScore }: Score): string => `${score ?? "?"}/${maxScore}`;

export const checksOf = ({ checks }: Result, group: GroupScore): Check[] =>
  checks.filter((check) => check.group === group.name);

/** What is said about the hand-in itself: its repairs, and the files that it lacks. */
export const notesOf = ({ notes, missingFiles }: Result): string[] => [
  ...notes.map(({ text }) => text),
  ...missingFiles.map(describeMissingFile),
];

/**
 * The failures worth reading in full: those with a counterexample or a log, and a group's first of
 * each status for which there is no counterexample.
 */
export function headlineFailures({ checks }: Result): Set<Check> {
  const failures = checks.filter(hasFailed);
  const shrunk = failures
    .filter(({ counterexample }) => counterexample?.shrunk)
    .map(({ status }) => status);
  const others = failures.filter(({ evidence, status }) => evidence && !shrunk.includes(status));
  const firsts = groupBy(others, ({ group, status }) => `${status} ${group}`).values();
  // One crash or one compiler's error can be the log of many tests.
  const logged = groupBy(
    failures.filter(({ log }) => log),
    ({ group, log }) => `${group}\n${log}`,
  ).values();
  const shown = [...firsts, ...logged].map(([first]) => first as Check);
  return new Set([...failures.filter((one) => one.counterexample ?? one.suspects), ...shown]);
}

export function describeShrinking({ shrunk }: Counterexample): string {
  if (shrunk === undefined) return "On this input";
  const { from, to, stoppedEarly, simplified } = shrunk;
  const sameLines = simplified ? "Shrunk to plainer values" : "Not shrunk";
  const how = to < from ? `Shrunk from ${count(from, "line")} to ${to}` : sameLines;
  if (stoppedEarly) return `${how} (the search stopped early, so a smaller input may fail too)`;
  return to < from || simplified ? how : "No smaller input was found";
}

/** Each part of an input, with its title. Arguments that only name its files go without saying. */
export function inputsOf({
  args,
  files,
  stdin,
  dialogue,
}: Pick<Evidence, "args" | "files" | "stdin" | "dialogue">): [string, string][] {
  const parts = Object.entries(files);
  if (args.some((arg) => !Object.hasOwn(files, arg))) parts.unshift(["arguments", joinWords(args)]);
  if (stdin !== "") parts.push([dialogue ? "The judge's input" : "stdin", stdin]);
  return parts;
}

/** A whole input as text. */
export const inputText = ({ args, files, stdin }: Input) => {
  const textOf = (bytes: Buffer) => wellFormed(decodeOutput(bytes));
  return {
    stdin: textOf(stdin),
    files: Object.fromEntries([...files].map(([name, bytes]) => [name, textOf(bytes)])),
    args,
  };
};

/** An input on one short line. */
export function glanceAt(input: Input): string {
  const parts = inputsOf(inputText(input)).map(([name, text]) => {
    const lines = splitLines(text.slice(0, 200)).map((line) => line.trim());
    return `${name}: ${lines.join(" ⏎ ") || "(empty)"}`;
  });
  return cut(parts.join("  |  "), 120) || "(an empty input)";
}

/** A changed line shows the white space that the eye would miss. */
export function rowText({ kind, text, noNewline }: DiffRow): string {
  if (kind === "same") return printable(text);
  const dotted = printable(text.replace(/^ +| {2,}| (?=\r?$)/g, (gap) => "·".repeat(gap.length)));
  return dotted.replaceAll("\t", "→") + (noNewline ? "  (no newline)" : "");
}

const placeOf = (frame: Frame) => `${frame.function}, ${frame.file}:${frame.line}`;

/** A fault as lines of text. Quoted source is indented. */
export function faultLines(fault: Fault): string[] {
  const [first, ...callers] = fault.frames;
  const own = first
    ? [`${fault.what} in ${placeOf(first)}`, `    ${first.code ?? ""}`.trimEnd()]
    : [fault.what];
  const calls = callers.map((frame) => `  called from ${placeOf(frame)}`);
  return [...own.filter(Boolean), ...calls, ...(fault.detail ? faultLines(fault.detail) : [])];
}

/** Each suspect line as the fact that it is, and under it the source. */
export const suspectLines = ({ suspects = [] }: Check): string[] =>
  suspects.flatMap(({ file, line, code, isBranch, failing, passing }) => {
    const share = ({ ran, of }: Tally) =>
      ran === of ? `all ${of}` : `${ran === 0 ? "none" : ran} of ${of}`;
    const fact = `in ${share(failing)} failing runs and in ${share(passing)} passing ones`;
    return [
      `${file}:${line} ${isBranch ? "has a branch that was taken" : "ran"} ${fact}`,
      `    ${code}`,
    ];
  });

export const labelOf = ({ group, name }: Pick<Check, "group" | "name">): string =>
  name === group ? name : `${group}/${name}`;

/** The people's names where the download has them, else the submission's. */
export const displayName = ({ people = [], submission }: Result): string =>
  people.flatMap(({ name }) => name ?? []).join(", ") || submission;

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

/** Where there is no diff and no dialogue, what the program printed is shown as it is. */
export const showsOutput = (check: Check, evidence: Evidence): boolean =>
  evidence.dialogue === undefined &&
  (wasCutShort(check)
    ? evidence.output === "stdout"
    : check.status === "wrong-output" && !evidence.diff && evidence.actual !== "");

/** In these runs the output is unfinished. */
export const wasCutShort = ({ status }: Check): boolean =>
  ["crashed", "timed-out", "output-limit", "memory-limit"].includes(status);

/** The likely cause of a zero: a missing file that the build or the program complained of. */
export const missingBehindZero = ({ score, missingFiles }: Result): MissingFile | undefined =>
  score === 0 ? missingFiles.find(({ isBlamed }) => isBlamed) : undefined;
