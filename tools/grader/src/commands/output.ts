// Where a command's words go: results to stdout, all else to stderr.
import pc from "picocolors";
import type { Colors } from "picocolors/types.ts";
import { writeWhole } from "../base/paths.ts";
import { printable } from "../base/text.ts";
import { renderJson } from "../report/json.ts";
import { hasFailed, type Report } from "../report/model.ts";
import { counts } from "../report/view.ts";
import type { CommonFlags } from "./flags.ts";

const colorsFor = (stream: NodeJS.WriteStream): Colors =>
  pc.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");

export const say = (text: string): void => void process.stdout.write(`${printable(text)}\n`);

export const tell = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

export const warn = (text: string): void => tell(`warning: ${text}`);

/** Writes the report in the forms that the flags ask for. */
export async function deliver(
  report: Report,
  flags: CommonFlags,
  render: (report: Report, color: Colors) => string,
) {
  process.stdout.write(flags.json ? renderJson(report) : render(report, colorsFor(process.stdout)));
  if (flags.junit !== undefined) {
    const { renderJunit } = await import("../report/junit.ts");
    writeWhole(flags.junit, renderJunit(report));
  }
}

/** 2 for the grader's own trouble, 1 for a failure that costs points. */
export function exitStatus({ results }: Report): number {
  if (results.some(({ score }) => score === null)) return 2;
  const failed = results.some((result) =>
    result.checks.some((c) => hasFailed(c) && counts(result, c)),
  );
  return failed ? 1 : 0;
}
