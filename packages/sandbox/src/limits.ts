import type { Limits } from "./job.ts";

/**
 * Sets the CPU limit, and derives the wall-clock limit from it. The wall-clock limit only serves to stop
 * programs that wait.
 */
export const withCpu = (limits: Limits, cpuSeconds: number): Limits => ({
  ...limits,
  cpuSeconds,
  wallSeconds: 3 * cpuSeconds + 1,
});

/** The limits for generators, and for the commands with which the grader inspects the machine. */
export const helperLimits: Limits = {
  cpuSeconds: 120,
  wallSeconds: 361,
  memoryMiB: 2048,
  outputKiB: 1024,
  diskMiB: 256,
  processes: 128,
};
