import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runnerPath } from "../base/install.ts";
import { realPath } from "../base/paths.ts";
import type { Setup } from "./protocol.ts";

export type Isolation = "bubblewrap" | "user" | "none";

/** How to start one runner. */
export interface Launch {
  command: string[];
  setup: Omit<Setup, "scripts">;
  /** Called when the runner has ended. */
  release?(): void;
}

export interface Sandbox {
  isolation: Isolation;
  /** The PATH of the programs inside. */
  path: string;
  /** `diskBytes` is the most that the runner's files can come to. */
  prepare(diskBytes: number): Promise<Launch>;
}

/** A small Node forks faster, and a runner forks once a case. */
export const runnerCommand = (script = runnerPath): string[] => [
  process.execPath,
  "--max-semi-space-size=1",
  "--v8-pool-size=1",
  script,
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
      prlimit: false,
      env: { ...env, ...plainEnv(path) },
    },
  });
  return { isolation: "none", path, prepare };
}
