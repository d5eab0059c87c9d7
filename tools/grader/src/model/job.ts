import type { Files, Tree } from "./files.ts";

export interface Limits {
  cpuSeconds: number;
  wallSeconds: number;
  memoryMiB: number;
  outputKiB: number;
  diskMiB: number;
  processes: number;
}

/** Within a word of `argv`, this stands for the working folder. No real word can hold a NUL. */
export const workFolder = "\0work";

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
}

export type Limit = "cpu" | "wall" | "memory" | "output" | "disk";

/** What a run did, as plain facts. */
export interface Outcome {
  exitCode: number | null;
  signal: string | null;
  limit?: Limit;
  /** It ran out of wall-clock time while it was kept waiting for a CPU. */
  starved?: boolean;
  cpuSeconds: number;
  wallSeconds: number;
  stdout: Buffer;
  stderr: Buffer;
  report: Buffer;
  files: Tree;
  removed: string[];
}

/** How a run ended, when it did not end as it should. */
export type BadEnding =
  | { by: "limit"; limit: Limit; limits: Limits }
  | { by: "signal"; signal: string }
  | { by: "status"; exitCode: number | null; wanted: number }
  /** The status is right, but only because an error that nothing handled gives the same one. */
  | { by: "unhandled-error" };
