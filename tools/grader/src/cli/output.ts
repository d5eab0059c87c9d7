// Prints a command's output: results go to stdout, and everything else to stderr.

import { printable, writeWhole } from "@goldleaf/base";
import pc from "picocolors";
import type { Colors } from "picocolors/types.ts";
import type { Report } from "#model";
import { defuse, jsonPieces, junitPieces } from "#report";
import { addSummary, annotations, onActions } from "./actions.ts";
import type { OutputFlags } from "./flags.ts";

const inert = (text: string) => (onActions() ? defuse(text) : text);

/** For text that a renderer has made safe already. */
export const print = (text: string): void => void process.stdout.write(inert(text));

export const printLine = (text: string): void => print(`${printable(text)}\n`);

export function colors(): Colors {
  const { stdout, env } = process;
  return pc.createColors(stdout.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb");
}

let clearProgress: (() => void) | undefined;

/** Sets the function that clears the progress line before each message is printed. */
export function makeWayWith(clear: (() => void) | undefined): void {
  clearProgress = clear;
}

export function tell(text: string): void {
  clearProgress?.();
  process.stderr.write(inert(`${printable(text)}\n`));
}

const warned = new Set<string>();

/** Prints a warning once, even if several steps of a command find the same problem. */
export function warn(text: string): void {
  if (!warned.has(text)) tell(`warning: ${text}`);
  warned.add(text);
}

/** Call this when a command starts. */
export const forgetWarnings = (): void => warned.clear();

interface View {
  render(report: Report, color: Colors): string;
  /** Renders the rest of the report, if a part was already printed. */
  rest?(report: Report): string;
  /** On GitHub Actions, failures are annotated, and a student's files are looked for here. */
  annotateIn?: string;
}

/** Writes the report in the forms that the flags and the environment ask for. */
export function deliver(report: Report, flags: OutputFlags, { render, rest, annotateIn }: View) {
  const { stdout, stderr } = process;
  if (flags.json) for (const piece of jsonPieces(report)) stdout.write(piece);
  else print(rest?.(report) ?? render(report, colors()));
  if (onActions()) {
    if (annotateIn) (flags.json ? stderr : stdout).write(annotations(report, annotateIn));
    addSummary(report, render(report, pc.createColors(false)));
  }
  if (flags.junit !== undefined) {
    writeWhole(flags.junit, junitPieces(report));
  }
}
