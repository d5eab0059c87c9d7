import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runnerPath } from "../base/install.ts";
import { realPath } from "../base/paths.ts";
import { MiB } from "../base/tree.ts";
import type { Limits, Setup } from "./protocol.ts";

export type Isolation = "bubblewrap" | "user" | "none";

/** How to start one runner. */
export interface Launch {
  command: string[];
  setup: Omit<Setup, "scripts">;
  /** Called when the runner has ended. */
  release?(): void;
}

export type KernelLimits = Pick<Limits, "processes" | "diskMiB">;

export interface Sandbox {
  isolation: Isolation;
  /** The PATH of the programs inside. */
  path: string;
  /** For a runner that holds `treeBytes` of files, and whose jobs have these kernel limits. */
  prepare(treeBytes: number, limits: KernelLimits): Promise<Launch>;
}

/** A small Node forks faster, and a runner forks once a case. */
export const runnerCommand = (script = runnerPath): string[] => [
  process.execPath,
  "--max-semi-space-size=1",
  "--v8-pool-size=1",
  script,
];

/** The runner enforces time, memory and disk itself. These hold between its looks. */
export const prlimit = (treeBytes: number, { processes, diskMiB }: KernelLimits): string[] => [
  "prlimit",
  `--nproc=${processes}`,
  // Large enough for the runner to lay out any submitted file or input.
  `--fsize=${Math.ceil(treeBytes + (diskMiB + 64) * MiB)}`,
  `--stack=${8 * MiB}:`,
  "--core=0",
  "--",
];

export const scratchFolder = (parent = tmpdir()): string =>
  join(realPath(parent), `goldleaf-${randomBytes(8).toString("hex")}`);

/** The same everywhere, so that no grade depends on the instructor's settings or on a hash seed. */
export const plainEnv = (PATH: string) => ({
  PATH,
  LANG: "C.UTF-8",
  TZ: "UTC",
  PYTHONHASHSEED: "0",
});

/** No isolation: limits only. `env` is added to the plain environment. */
export function unconfined(path: string, env: Record<string, string> = {}): Sandbox {
  const prepare = async (): Promise<Launch> => ({
    command: runnerCommand(),
    setup: {
      folder: scratchFolder(),
      family: "marked",
      commons: [],
      launcher: [],
      env: { ...env, ...plainEnv(path) },
    },
  });
  return { isolation: "none", path, prepare };
}
