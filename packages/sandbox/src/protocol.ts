// What the grader and a runner say to each other. A runner is a small process inside the sandbox
// that starts one program at a time. It sees inputs and outputs, but never a golden.
import type { Tree } from "@goldleaf/base";
import type { Job, Outcome } from "./job.ts";

export interface Setup {
  /** The runner's own folder. `work`, `tmp` and `bin` lie in it. */
  folder: string;
  /** The runner is root, and programs run as this user. */
  uid?: number;
  /**
   * How to recognize the program's processes: all visible ones, those of its user, or those with its
   * marker.
   */
  ownProcesses: "all" | "uid" | "marked";
  /** Folders outside its own that a program can write to. What it leaves there is removed. */
  sharedFolders: string[];
  /** Words that go before every command. */
  launcher: string[];
  env: Record<string, string>;
  /** Shell scripts that come first on the PATH: by name, or as a read-only folder that has them. */
  scripts: Record<string, string> | string;
  /** The error to report if the kernel ends a process because the whole machine has run out of memory. */
  outOfMemory?: string;
  /**
   * Files that a runner which is root writes once, by absolute path. Programs can read them, but cannot
   * change them.
   */
  fixedFiles?: Tree;
}

/** A request with only a `tree` replaces the files that the runner was set up with. */
export type Request =
  { setup: Setup; tree: Tree } | { tree: Tree } | { job: Job } | { peer: PeerRequest };

/** A request for the running job, if that job talks. */
export type PeerRequest = Buffer | "close-input" | "kill";

/** Output from a job that talks, which is sent before the reply. */
export type Printed = { printed: Buffer };

/** A `spent` runner could not undo all that the run did, and must not be used again. */
export type Reply = { outcome: Outcome; spent: boolean } | { error: string };
