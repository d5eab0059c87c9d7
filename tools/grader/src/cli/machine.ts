// Opens the real machine for a verb, from the flags and from this process.
import type { Host, Machine } from "../model/machine.ts";
import { openMachine } from "../sandbox/machine.ts";
import type { Ceilings } from "../sandbox/scheduler.ts";
import { type CommonFlags, defaultJobs } from "./flags.ts";
import { graderPath, installedPrograms, installRoot, runnerPath } from "./install.ts";
import { warn } from "./output.ts";

type MachineFlags = Partial<Pick<CommonFlags, "jobs" | "cache" | "sandbox" | "toolchain">>;

/** When this returns or throws, no program is left running. */
export async function withMachine<T>(
  signal: AbortSignal,
  flags: MachineFlags & { ceilings?: Ceilings },
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  const { machine, close } = openMachine(thisHost(), {
    workers: flags.jobs ?? defaultJobs,
    useCache: flags.cache ?? false,
    useBubblewrap: flags.sandbox ?? true,
    toolchain: flags.toolchain ?? [],
    secrets: [installRoot],
    ceilings: flags.ceilings,
    signal,
    warn,
  });
  const result = await work(machine).finally(close);
  signal.throwIfAborted();
  return result;
}

function thisHost(): Host {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  return {
    env: process.env,
    platform: process.platform,
    user: uid === undefined || gid === undefined ? undefined : { uid, gid },
    node: {
      path: process.execPath,
      version: `${process.version} ${process.arch}`,
      libraries: () => (process.report.getReport() as { sharedObjects: string[] }).sharedObjects,
    },
    scripts: { grader: graderPath, runner: runnerPath, commands: installedPrograms() },
  };
}
