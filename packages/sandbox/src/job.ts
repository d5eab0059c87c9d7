import type { Files, Tree } from "@goldleaf/base";

export interface Limits {
  cpuSeconds: number;
  wallSeconds: number;
  memoryMiB: number;
  outputKiB: number;
  diskMiB: number;
  processes: number;
}

export type Lap = Pick<Limits, "cpuSeconds" | "wallSeconds">;

/** Within a word of `argv`, this stands for the working folder. No real word can hold a NUL. */
export const workFolder = "\0work";

/**
 * Within a word of `argv`, this stands for a path outside the working folder that does not exist when a
 * job starts.
 */
export const resultsPath = "\0results";

/** One command to run. */
export interface Job {
  argv: string[];
  limits: Limits;
  env?: Record<string, string>;
  stdin?: Buffer;
  /** Put into the working folder before the run. */
  files?: Files;
  /** The files to bring back. They are removed before the run, unless they are among `files`. */
  outputs?: string[];
  /** Also bring back all that the run made or changed, and name what it removed. */
  changes?: boolean;
  /** stderr goes into stdout, which is cut at the limit without ending the run. */
  log?: boolean;
  /** The command writes a report to descriptor 3, and gets time to finish it when stopped. */
  report?: boolean;
  /** Bring back the files whose paths start with `resultsPath`, up to this many bytes in all. */
  maxResultsBytes?: number;
  /** With `log`, output past the limit loses its middle, and not its end. */
  keepsEnd?: boolean;
  /** The time allowed between one write to `resultsPath` and the next. `limits` apply to the whole run. */
  lap?: Lap;
  /** When time is up, the command first gets this signal, so that it can report where it is. */
  stopSignal?: "SIGINT" | "SIGQUIT" | "SIGTERM";
  /**
   * The command can serve several jobs that differ only in their files, as `runner/fork-server.ts`
   * describes. It has no stdin.
   */
  forks?: boolean;
  /** Whether the command's stdin and stdout are relayed while it runs. */
  talks?: boolean;
}

/** The means to talk to a job while it runs. */
export interface Peer {
  write(bytes: Buffer): void;
  closeInput(): void;
  kill(): void;
}

/** Called when a job that talks starts. It returns the listener for what the job prints. */
export type Talk = (peer: Peer) => (printed: Buffer) => void;

export type Limit = "cpu" | "wall" | "memory" | "output" | "disk";

/** What a run did, as plain facts. */
export interface Outcome {
  exitCode: number | null;
  signal: string | null;
  limit?: Limit;
  /** Whether the run reached its wall-clock limit while it was waiting for a CPU. */
  starved?: boolean;
  cpuSeconds: number;
  wallSeconds: number;
  stdout: Buffer;
  stderr: Buffer;
  report: Buffer;
  files: Tree;
  removed: string[];
  results?: Buffer[] | "too-large";
  /** What a job that talks printed only after its time was up and its input had been closed. */
  heldBack?: Buffer;
  dialogue?: Dialogue;
}

/** What passed between a program and the judge of `interact`. */
export interface Dialogue {
  /** The first and the last turns. */
  turns: Turn[];
  /** All the input that the program received, unless it is very long. */
  told?: Buffer;
  judge: Outcome;
  judgeLimits: Limits;
  endedFirst: "program" | "judge";
}

export interface Turn {
  /** A `gap` stands for the turns that were left out. */
  by: "program" | "judge" | "gap";
  text: string;
}
