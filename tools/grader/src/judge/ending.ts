import type { Status } from "../report/model.ts";
import type { Limits, Outcome } from "../run/protocol.ts";

const signalWords: Record<string, string> = {
  SIGSEGV: "segmentation fault",
  SIGABRT: "aborted",
  SIGBUS: "bus error",
  SIGFPE: "arithmetic error, such as a division by zero",
  SIGILL: "illegal instruction; is a return statement missing?",
  SIGTRAP: "trap; is a return statement missing?",
  SIGKILL: "killed",
};

/** How a run ended, if it did not end as it should. */
export function badEnding(
  { limit, signal, exitCode }: Outcome,
  limits: Limits,
  wantedExitCode = 0,
): { status: Status; message: string } | undefined {
  const end = (status: Status, message: string) => ({ status, message });
  const seconds = (value: number) => `${Number(value.toFixed(2))} s`;
  switch (limit) {
    case "cpu":
      return end("timed-out", `did not finish in ${seconds(limits.cpuSeconds)} of CPU time`);
    case "wall":
      return end("timed-out", `was still waiting after ${seconds(limits.wallSeconds)}`);
    case "memory":
      return end("memory-limit", `used more than ${limits.memoryMiB} MiB of memory`);
    case "output":
      return end("output-limit", `wrote more than ${limits.outputKiB} KiB of output`);
    case "disk":
      return end("output-limit", `wrote more than ${limits.diskMiB} MiB of files`);
  }
  if (signal !== null) return end("crashed", `crashed (${signalWords[signal] ?? signal})`);
  if (exitCode === wantedExitCode) return undefined;
  return end("crashed", `exited with status ${exitCode}, not ${wantedExitCode}`);
}

/** For a shell line, whose exit status tells a student nothing that its log does not. */
export const howItFailed = ({ limit, signal }: Outcome, ending: { message: string }): string =>
  limit || signal ? ending.message : "failed";
