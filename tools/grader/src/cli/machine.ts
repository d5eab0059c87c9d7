// Opens the real machine for a verb, from the flags and from this process.

import { type Host, openMachine } from "@goldleaf/sandbox";
import { defaultJobs } from "./flags.ts";
import { graderPath, installedPrograms, installRoot, runnerPath } from "./install.ts";
import type { MachineFlags } from "./invocation.ts";
import { tell, warn } from "./output.ts";

export function openThisMachine(signal: AbortSignal, flags: MachineFlags) {
  return openMachine(thisHost(), {
    workers: flags.jobs ?? defaultJobs,
    useCache: flags.cache ?? false,
    sandbox: flags.container ? "container" : flags.sandbox === false ? "none" : undefined,
    mayInstall: flags.mayInstall ?? true,
    toolchain: flags.toolchain ?? [],
    secrets: [installRoot],
    ceilings: flags.ceilings,
    isUnchanging: flags.isUnchanging,
    signal,
    warn,
    tell,
  });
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
