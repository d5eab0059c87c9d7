import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { GraderError, realPath } from "@goldleaf/base";
import { openBestSandbox } from "./best-sandbox.ts";
import { DiskCache } from "./cache.ts";
import { type IsolationLevel, unconfined } from "./level.ts";
import type { Host, Machine, SandboxOptions } from "./machine.ts";
import { ProcessSandbox } from "./process-sandbox.ts";
import { type Ceilings, Scheduler } from "./scheduler.ts";
import { requireReadableToolchain } from "./toolchain-access.ts";

export interface MachineOptions {
  workers: number;
  useCache: boolean;
  useBubblewrap: boolean;
  /** Added to the toolchain and the secrets of every sandbox. */
  toolchain: string[];
  secrets: string[];
  ceilings?: Ceilings;
  isUnchanging?: boolean;
  signal: AbortSignal;
  warn(message: string): void;
}

/** This computer. `close` ends every process that it started, and removes their folders. */
export function openMachine(host: Host, options: MachineOptions) {
  const { signal, warn, useBubblewrap } = options;
  const absent = options.toolchain.find((dir) => !existsSync(dir));
  if (absent !== undefined) throw new GraderError(`--toolchain ${absent}: no such folder`);

  const scheduler = new Scheduler(options.workers, options.ceilings);
  const cache = new DiskCache(host, options.useCache, warn);
  const opened: ProcessSandbox[] = [];
  const open = (level: IsolationLevel, toolchain?: string[]) => {
    const sandbox = new ProcessSandbox(level, { host, scheduler, signal }, toolchain);
    opened.push(sandbox);
    return sandbox;
  };

  async function confined(given: SandboxOptions) {
    const toolchain = [...options.toolchain.map(realPath), ...given.toolchain];
    const secrets = [...given.secrets, ...options.secrets, cache.folder];
    const all = { ...given, toolchain, secrets };
    const openAt = (level: IsolationLevel) => open(level, toolchain);
    const sandbox = await openBestSandbox(host, { options: all, useBubblewrap, openAt, warn });
    await requireReadableToolchain(sandbox, toolchain, warn);
    return sandbox;
  }

  const path = `${host.env.PATH}:${dirname(host.node.path)}`;
  const commands = [...host.scripts.commands];
  const machine: Machine = {
    trusted: open(unconfined(host, path, languageLocations(host))),
    confined,
    cache,
    isUnchanging: options.isUnchanging,
    installed: new Map(commands.map(([name, script]) => [name, [host.node.path, script]])),
    signal,
    warn,
  };
  return { machine, close: () => Promise.all(opened.map((sandbox) => sandbox.close())) };
}

/** The instructor's variables that tell a language where its parts are, such as JAVA_HOME. */
function languageLocations({ env }: Host): Record<string, string> {
  const entries = Object.entries(env).filter(([name]) => /(PATH|HOME|ROOT)$/.test(name));
  return Object.fromEntries(entries) as Record<string, string>;
}
