import type { Limits, Outcome } from "@goldleaf/sandbox";
import type { BadEnding, Frame, Status } from "./cause.ts";

/** How a run ended, if it did not end as it should. */
export function badEnding(outcome: Outcome, limits: Limits, wanted = 0): BadEnding | undefined {
  const { limit, signal, exitCode } = outcome;
  if (limit !== undefined) return { by: "limit", limit, limits };
  if (signal !== null) return { by: "signal", signal };
  return exitCode === wanted ? undefined : { by: "status", exitCode, wanted };
}

const limitStatus = {
  cpu: "timed-out",
  wall: "timed-out",
  memory: "memory-limit",
  output: "output-limit",
  disk: "output-limit",
} as const;

export const statusOf = (ending: BadEnding): Status =>
  ending.by === "limit" ? limitStatus[ending.limit] : "crashed";

const signalWords: Record<string, string> = {
  SIGSEGV: "segmentation fault",
  SIGABRT: "aborted",
  SIGBUS: "bus error",
  SIGFPE: "arithmetic error, such as a division by zero",
  SIGILL: "illegal instruction; is a return statement missing?",
  SIGTRAP: "trap; is a return statement missing?",
  SIGKILL: "killed",
};

/** The words that follow a program's name: "the generator", then "exited with status 3, not 0". */
export function describeEnding(ending: BadEnding): string {
  if (ending.by === "signal") return `crashed (${signalWords[ending.signal] ?? ending.signal})`;
  if (ending.by === "status") return `exited with status ${ending.exitCode}, not ${ending.wanted}`;
  if (ending.by === "unhandled-error") return "was stopped by an error that it did not handle";

  const { limit, limits } = ending;
  const seconds = (value: number) => `${Number(value.toFixed(2))} s`;
  return {
    cpu: `did not finish in ${seconds(limits.cpuSeconds)} of CPU time`,
    wall: `was still waiting after ${seconds(limits.wallSeconds)}`,
    memory: `used more than ${limits.memoryMiB} MiB of memory`,
    output: `wrote more than ${limits.outputKiB} KiB of output`,
    disk: `wrote more than ${limits.diskMiB} MiB of files`,
  }[limit];
}

/** A place in the source, as messages name it. */
export const lineOf = ({ file, cell, line }: Frame): string =>
  cell ? `${file}, cell ${cell}, line ${line}` : `${file}:${line}`;
