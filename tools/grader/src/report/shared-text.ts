// What every format says in the same words.

import {
  count,
  cut,
  decodeOutput,
  groupBy,
  printable,
  revealing,
  splitLines,
  wellFormed,
} from "@goldleaf/base";
import type { Input } from "@goldleaf/inputs";
import type { Turn } from "@goldleaf/sandbox";
import { join as joinWords } from "shlex";
import {
  type Change,
  type Check,
  type Counterexample,
  type DiffRow,
  type Evidence,
  type Fault,
  type GroupScore,
  hasFailed,
  type MissingFile,
  type Result,
  type Score,
  type Tally,
} from "#model";
import { describeMissingFile, whereIs } from "./wording/describe-cause.ts";

export const formatScore = ({ score, maxScore }: Score): string => `${score ?? "?"}/${maxScore}`;

/** It has no score through the grader's trouble, and not for want of a person's mark. */
export const isUngraded = ({ score, checks }: Result): boolean =>
  score === null && checks.some(({ status, counts }) => status === "error" && counts);

export const partialScoreNote = ({ adjustments = [] }: Result): string =>
  `on the checks released so far${adjustments.length > 0 ? ", before adjustments" : ""}`;

export const checksOf = ({ checks }: Result, group: GroupScore): Check[] =>
  checks.filter((check) => check.group === group.name);

/** Where nothing could be run, only the points that a person gives are worth a line. */
export const groupsToList = (result: Result): GroupScore[] =>
  result.groups.filter(
    (group) => !result.stopped || checksOf(result, group)[0]?.cause?.kind === "by-hand",
  );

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
  const shrunk = failures.filter(({ counterexample }) => counterexample?.shrunk);
  // A note's counterexample does not stand in for a failure that costs points.
  const isCovered = ({ status, counts }: Check) =>
    shrunk.some((one) => one.status === status && (one.counts || !counts));
  const others = failures.filter((check) => check.evidence && !isCovered(check));
  const firsts = groupBy(others, ({ group, status }) => `${status} ${group}`).values();
  // One crash or one compiler's error can be the log of many tests.
  const logged = groupBy(
    failures.filter(({ log }) => log),
    ({ group, log }) => `${group}\n${log}`,
  ).values();
  // A command may fail without a word, and still has a hint and a line to try.
  const silent = groupBy(
    failures.filter(
      ({ command, group }) => command && !failures.some((one) => one.group === group && one.log),
    ),
    ({ group }) => group,
  ).values();
  const shown = [...firsts, ...logged, ...silent].map(([first]) => first as Check);
  return new Set([...failures.filter((one) => one.counterexample ?? one.suspects), ...shown]);
}

/** A group's hint, if it has failures but none that is shown in full, where the hint would be. */
export function strayHint(result: Result, group: GroupScore): string | undefined {
  const failures = checksOf(result, group).filter(
    (check) => hasFailed(check) && check.status !== "error",
  );
  const headlines = headlineFailures(result);
  return failures.length > 0 && !failures.some((check) => headlines.has(check))
    ? group.hint
    : undefined;
}

/** A check's status for people. A shell line that exits with 1 has said no, and has not crashed. */
export function statusLabel({ status, evidence, cause }: Check): string {
  const inner = cause?.kind === "both" ? cause.causes[0] : cause;
  const isSignal = inner !== undefined && "ending" in inner && inner.ending?.by === "signal";
  const ofRuns = ["ending", "mismatch", "located", "on-input", "differs"];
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

export function describeChange({ before, after, why }: Change): string {
  const shown = (score: Change["before"]) => (score === undefined ? "none" : (score ?? "blank"));
  return `${shown(before)} → ${shown(after)} (${why})`;
}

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
    : check.status === "wrong-output" &&
      (!evidence.diff || evidence.isPartlyCompared === true) &&
      evidence.actual !== "");

/** In these runs the output is unfinished. */
export const wasCutShort = ({ status }: Check): boolean =>
  ["crashed", "timed-out", "output-limit", "memory-limit"].includes(status);

/** The likely cause of a zero: a missing file that the build or the program complained of. */
export const missingBehindZero = ({
  score,
  automatic = { score, maxScore: 0 },
  missingFiles,
}: Result): MissingFile | undefined =>
  automatic.score === 0 ? missingFiles.find(({ isBlamed }) => isBlamed) : undefined;

/** The submissions' names, as a list for a warning. */
export const submissionNames = (some: { submission: string }[]): string =>
  cut(some.map(({ submission }) => submission).join(", "), 2000);

/** Says why a group's listed checks do not add up to its score. Empty if they do. */
export const unshownNote = ({ unshown }: GroupScore): string =>
  unshown
    ? `the score includes ${count(unshown, "test")} that ${unshown === 1 ? "is" : "are"} not shown`
    : "";
