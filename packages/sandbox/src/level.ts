// Defines what all levels of isolation share, and the lowest level, which isolates nothing.
import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MiB, realPath } from "@goldleaf/base";
import type { Connection } from "./connection.ts";
import type { Limits } from "./job.ts";
import type { Host, Isolation } from "./machine.ts";
import type { Setup } from "./protocol.ts";

export interface IsolationLevel {
  isolation: Isolation;
  /** The PATH of the programs inside. */
  path: string;
  /** Where the runners' folders lie on this machine. Undefined if each has a disk of its own. */
  scratchParent?: string;
  /** The variables that are inherited from the grader's own environment. */
  inherited?: Record<string, string>;
  /** In containers, this identifies all the software that programs can use. */
  image?: string;
  prepare(runner: RunnerOptions): Promise<Launch>;
}

export interface RunnerOptions {
  /** The total size of the runner's files. */
  treeBytes: number;
  /** The limits that the kernel enforces, which are set when the runner starts. */
  limits: Pick<Limits, "processes" | "diskMiB">;
  folderId?: string;
  /** Shell scripts that come first on the PATH, by name. */
  scripts: Record<string, string>;
}

/** One runner: the command that starts it on this machine, or the connection to one in a container. */
export type Launch = {
  setup: Setup;
  /** Called when the runner has ended. */
  release?(): void;
} & ({ command: string[]; inputs?: string[] } | { connection: Connection });

/**
 * The command passes no V8 flags, since any of those makes Node recompile its own modules at each start.
 * Despite its name, `--v8-pool-size` is an option of Node's.
 */
export const runnerCommand = (host: Host, script = host.scripts.runner): string[] => [
  host.node.path,
  "--v8-pool-size=1",
  script,
];

/** The runner checks time, memory and disk periodically. These kernel limits apply between its checks. */
export const prlimit = ({ treeBytes, limits }: Omit<RunnerOptions, "scripts">): string[] => [
  "prlimit",
  `--nproc=${limits.processes}`,
  // Large enough for the runner to lay out any submitted file or input.
  `--fsize=${Math.ceil(treeBytes + (limits.diskMiB + 64) * MiB)}`,
  `--stack=${8 * MiB}:`,
  "--core=0",
  "--",
];

export const newFolderId = (): string => randomBytes(8).toString("hex");

export const scratchFolder = (parent: string, id = newFolderId()): string =>
  join(parent, `goldleaf-${id}`);

export const userName = "student";

/** The environment is the same everywhere, so that no grade depends on the instructor's settings. */
export const plainEnv = (PATH: string) => ({
  PATH,
  LANG: "C.UTF-8",
  TZ: "UTC",
  USER: userName,
  LOGNAME: userName,
});

/** No isolation: limits only. `env` is added to the plain environment. */
export function unconfined(
  host: Host,
  path: string,
  env: Record<string, string> = {},
): IsolationLevel {
  const scratchParent = realPath(tmpdir());
  const prepare: IsolationLevel["prepare"] = async ({ folderId, scripts }) => ({
    command: runnerCommand(host),
    setup: {
      folder: scratchFolder(scratchParent, folderId),
      ownProcesses: "marked",
      sharedFolders: [],
      launcher: [],
      env: { ...env, ...plainEnv(path) },
      scripts,
    },
  });
  return { isolation: "none", path, scratchParent, inherited: env, prepare };
}
