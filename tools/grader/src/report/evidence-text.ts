// One failure as plain lines: the input, what went wrong, and how to repeat it.

import { printable, printableLine, splitLines } from "@goldleaf/base";
import pc from "picocolors";
import type { Colors } from "picocolors/types.ts";
import type { Check, DiffRow, Evidence, Repeat } from "#model";
import { showsOutput } from "./what-to-show.ts";
import { messageOf } from "./wording/describe-cause.ts";
import {
  costsNothing,
  describeShrinking,
  dialogueLines,
  faultLines,
  inSteps,
  noteOnCommand,
  rowText,
  suspectLines,
} from "./wording/failure-text.ts";
import { foldOutput } from "./wording/fold-output.ts";
import { inputsOf, soughtTitle } from "./wording/input-text.ts";

const maxInputLines = 16;
const maxOutputLines = 12;
const maxExplanationLines = 60;

export const indent = (lines: string[], by = "  "): string[] =>
  lines.map((line) => line && by + line);

export const paragraphs = (blocks: string[][]): string[] =>
  blocks
    .filter((block) => block.length > 0)
    .flatMap((block, i) => (i > 0 ? ["", ...block] : block));

/** A long text keeps its start and its end. */
export function textLines(text: string, most = Number.POSITIVE_INFINITY): string[] {
  const lines = splitLines(text).map((line) => printable(line.replace(/\n$/, "")));
  return lines.length > most
    ? [...lines.slice(0, most / 2), "…", ...lines.slice(1 - most / 2)]
    : lines;
}

export function failureLines(
  check: Check,
  color: Colors = pc.createColors(false),
  advice = "",
): string[] {
  const { counterexample, log } = check;
  const evidence = counterexample ?? check.evidence;
  const free = costsNothing(check) ? [color.dim(costsNothing(check))] : [];
  if (evidence === undefined)
    return paragraphs([
      textLines(foldOutput(log ?? "")),
      free,
      adviceLines(advice, color),
      tryItLines(check, color, noteOnCommand(check)),
    ]);

  const titled = (title: string, text: string, most: number) =>
    text.trim() === "" ? [] : [color.dim(title), ...indent(textLines(text, most))];
  const suspects = suspectLines(check).flatMap(({ source, why }) => [
    source,
    ...indent(wrapped(why)),
  ]);
  const heading =
    counterexample?.shrunk && `${describeShrinking(counterexample)}: ${messageOf(counterexample)}`;
  return paragraphs([
    heading ? [color.bold(printableLine(heading))] : [],
    inputColumns(evidence, color),
    evidence.diff ? diffLines(evidence, evidence.diff, color) : [],
    dialogueLines(evidence.dialogue ?? []).map(
      ([who, line]) => `${color.dim(`${who.padStart(5)} │`)} ${line}`,
    ),
    evidence.fault ? faultLines(evidence.fault).map(printable) : [],
    titled("Where to look:", suspects.join("\n"), 2 * maxOutputLines),
    titled(
      evidence.output === "stdout"
        ? "It printed:"
        : `It wrote to ${printableLine(evidence.output)}:`,
      showsOutput(check, evidence) ? foldOutput(evidence.actual) : "",
      maxOutputLines,
    ),
    titled(
      `${soughtTitle(evidence)}:`,
      evidence.sought && check.status === "wrong-output" && !evidence.diff ? evidence.expected : "",
      maxOutputLines,
    ),
    titled("It should hold:", evidence.isMissing ? evidence.expected : "", maxOutputLines),
    titled("On stderr:", foldOutput(evidence.stderr), maxOutputLines),
    titled("What should happen:", counterexample?.explanation ?? "", maxExplanationLines),
    free,
    adviceLines(advice, color),
    tryItLines(evidence, color, noteOnCommand(check)),
  ]);
}

/** Breaks a sentence between words, to fit a terminal of 80 columns. */
const wrapped = (text: string): string[] => text.match(/\S.{0,71}(?=\s|$)|\S+/g) ?? [];

export const adviceLines = (advice: string, color: Colors): string[] =>
  advice ? [color.dim("What to try:"), ...indent(wrapped(advice))] : [];

/** Plain text cannot carry the files that some commands need. A log keeps the command on one line. */
export function tryItLines({ command, downloads }: Repeat, color: Colors, note = ""): string[] {
  if (!command || downloads) return [];
  const line = printableLine(command);
  const steps = (color.isColorSupported ? inSteps(line) : line).split("\n");
  const title = color.dim("Try it:");
  return [
    ...(steps.length > 1 ? [title, ...indent(steps)] : [`${title}  ${line}`]),
    ...(note ? [color.dim(note)] : []),
  ];
}

/** The input files side by side, or one under another if they are too wide for that. */
function inputColumns(evidence: Evidence, color: Colors): string[] {
  if (inputsOf(evidence).length === 0 && !evidence.dialogue)
    return [color.dim("The input is empty.")];
  const columns = inputsOf(evidence).map(([name, text]) => [
    printableLine(name),
    ...(text === "" ? ["(empty)"] : textLines(text, maxInputLines)),
  ]);
  const widths = columns.map((lines) => Math.max(...lines.map((line) => line.length)) + 3);
  if (widths.reduce((sum, width) => sum + width, 0) > 78) {
    return paragraphs(columns.map(([name, ...lines]) => [color.dim(name), ...lines]));
  }
  const height = Math.max(0, ...columns.map((lines) => lines.length));
  return Array.from({ length: height }, (_, row) => {
    const line = columns
      .map((lines, i) => (lines[row] ?? "").padEnd(widths[i] ?? 0))
      .join("")
      .trimEnd();
    return row === 0 ? color.dim(line) : line;
  });
}

export function diffLines({ output, golden }: Evidence, rows: DiffRow[], color: Colors): string[] {
  const width = Math.max(
    ...rows.map((row) => `${row.actualLine ?? row.expectedLine ?? ""}`.length),
  );
  const draw = (row: DiffRow) => {
    const number = `${row.actualLine ?? row.expectedLine ?? ""}`.padStart(width);
    if (row.kind === "gap") return color.dim(`  ${"⋮".padStart(width)}`);
    if (row.kind === "missing") return color.green(`- ${number} │ ${rowText(row)}`);
    if (row.kind === "extra") return color.red(`+ ${number} │ ${rowText(row)}`);
    return `  ${color.dim(`${number} │`)} ${rowText(row)}`.trimEnd();
  };
  const legend = `${color.green("- expected")}  ${color.red("+ actual")}`;
  return [`${legend}  ${color.dim(printableLine(golden ?? output))}`, ...rows.map(draw)];
}
