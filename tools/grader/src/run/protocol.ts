// What the grader and a runner say to each other. A runner is a small process inside the sandbox
// that starts one program at a time. It sees inputs and outputs, but never a golden.
import type { Files, Tree } from "../base/tree.ts";

export interface Setup {
  /** The runner's own folder. `work`, `tmp` and `bin` lie in it. */
  folder: string;
  /** The runner is root, and programs run as this user. */
  uid?: number;
  /** How a program's processes are told from the others on the machine. */
  family: "everyone" | "uid" | "marked";
  /** Folders outside its own that a program can write to. What it leaves there is removed. */
  commons: string[];
  /** Words that go before every command. */
  launcher: string[];
  env: Record<string, string>;
  /** Shell scripts that come first on the PATH, by name. */
  scripts: Record<string, string>;
}

export interface Limits {
  cpuSeconds: number;
  wallSeconds: number;
  memoryMiB: number;
  outputKiB: number;
  diskMiB: number;
  processes: number;
}

/** Within a word of `argv`, the working folder's path. No real word can hold a NUL. */
export const workFolder = "\0work";

export interface Job {
  argv: string[];
  limits: Limits;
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

/** Why and how a run ended, as plain facts. `judge/ending.ts` makes a sentence of them. */
export interface Outcome {
  exitCode: number | null;
  signal: string | null;
  limit?: Limit;
  /** At the wall-clock limit it still wanted the CPU, so a busy machine may be to blame. */
  starved?: boolean;
  cpuSeconds: number;
  wallSeconds: number;
  stdout: Buffer;
  stderr: Buffer;
  report: Buffer;
  files: Tree;
  removed: string[];
}

export type Request = { setup: Setup; tree: Tree } | { job: Job };

/** A `spent` runner could not undo all that the run did, and must not be used again. */
export type Reply = { outcome: Outcome; spent: boolean } | { error: string };
