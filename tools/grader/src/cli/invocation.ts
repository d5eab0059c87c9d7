import type { Ceilings, Machine } from "@goldleaf/sandbox";
import type { CommonFlags } from "./flags.ts";
/** What a verb is given besides its arguments. The tests give it a machine that starts no process. */
export interface Invocation {
  /** Aborts when the verb must stop. */
  signal: AbortSignal;
  openMachine(
    signal: AbortSignal,
    flags: MachineFlags,
  ): { machine: Machine; close(): Promise<unknown> };
}

export type MachineFlags = Partial<
  Pick<CommonFlags, "jobs" | "cache" | "sandbox" | "container" | "toolchain">
> & {
  ceilings?: Ceilings;
  isUnchanging?: boolean;
  /** With false, no package is installed and no image is built. */
  mayInstall?: boolean;
};

/** When this returns or throws, no program is left running. */
export async function withMachine<T>(
  { signal, openMachine }: Invocation,
  flags: MachineFlags,
  work: (machine: Machine) => Promise<T>,
): Promise<T> {
  const { machine, close } = openMachine(signal, flags);
  const result = await work(machine).finally(close);
  signal.throwIfAborted();
  return result;
}
