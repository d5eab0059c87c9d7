// Where a command's words go: results to stdout, all else to stderr.
import pc from "picocolors";
import type { Colors } from "picocolors/types.ts";
import { writeWhole } from "../base/paths.ts";
import { printable } from "../base/text.ts";
import type { Report } from "../model/report.ts";
import { defuse } from "../report/github.ts";
import { renderJson } from "../report/json.ts";
import { addSummary, annotations, onActions } from "./actions.ts";
import type { CommonFlags } from "./flags.ts";

const inert = (text: string) => (onActions() ? defuse(text) : text);

/** For text that a renderer has made safe already. */
export const print = (text: string): void => void process.stdout.write(inert(text));

export const say = (text: string): void => print(`${printable(text)}\n`);

export function colors(): Colors {
  const { stdout, env } = process;
  return pc.createColors(stdout.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb");
}

export const tell = (text: string): void =>
  void process.stderr.write(inert(`${printable(text)}\n`));

export const warn = (text: string): void => tell(`warning: ${text}`);

interface View {
  render(report: Report, color: Colors): string;
  /** What is left to print of that, where a part has been printed already. */
  rest?(report: Report): string;
  /** On GitHub Actions, failures are annotated, and a student's files are looked for here. */
  annotateIn?: string;
}

/** Writes the report in the forms that the flags and the environment ask for. */
export async function deliver(
  report: Report,
  flags: CommonFlags,
  { render, rest, annotateIn }: View,
) {
  const { stdout, stderr } = process;
  if (flags.json) stdout.write(renderJson(report));
  else print(rest?.(report) ?? render(report, colors()));
  if (onActions()) {
    if (annotateIn) (flags.json ? stderr : stdout).write(annotations(report, annotateIn));
    addSummary(report, render(report, pc.createColors(false)));
  }
  if (flags.junit !== undefined) {
    const { renderJunit } = await import("../report/junit.ts");
    writeWhole(flags.junit, renderJunit(report));
  }
}
