import { constants } from "node:os";
import type { Job, Limits, Outcome } from "@goldleaf/sandbox";
import { type Program, shellJob, shellLimits } from "#build";
import { type Assignment, type BadEnding, badEnding, type Group } from "#model";
import { requireInstalled, requireToolsOfLine } from "./not-installed.ts";

/** Runs one of a group's shell lines in the built program's folder. `more` adds to its job. */
export async function runShellLine(
  program: Program,
  line: string,
  group: Group,
  assignment: Assignment,
  more: Partial<Job> = {},
) {
  const job = { ...shellJob(line, shellLimits(assignment.limits, group.limits)), ...more };
  const outcome = await program.run(job, { group });
  const output = job.log ? outcome.stdout : outcome.stderr;
  return { outcome, ending: endingOfLine(line, outcome, job.limits, group, assignment, output) };
}

/**
 * Describes how a shell line ended, if it failed. It throws if the line's `output` shows that a tool is
 * missing.
 */
export function endingOfLine(
  line: string,
  outcome: Outcome,
  limits: Limits,
  group: Group,
  assignment: Assignment,
  output = outcome.stdout,
): BadEnding | undefined {
  const ending = badEnding(outcome, limits);
  // A missing tool can also make a line succeed, as in `test -z "$(linter)"`. But after `||`, its
  // author has allowed for that.
  if (ending) requireInstalled(output, line, assignment, group);
  else if (!line.includes("||")) requireToolsOfLine(output, line);
  return ending && withSignal(ending);
}

const crashes = ["SIGSEGV", "SIGABRT", "SIGFPE", "SIGILL", "SIGBUS", "SIGKILL", "SIGTERM"] as const;

/** A shell reports that a signal ended its last command by exiting with 128 plus the signal's number. */
function withSignal(ending: BadEnding): BadEnding {
  const number = ending.by === "status" ? (ending.exitCode ?? 0) - 128 : 0;
  const signal = crashes.find((name) => constants.signals[name] === number);
  return signal ? { by: "signal", signal } : ending;
}
