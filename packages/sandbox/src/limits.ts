import type { Limits } from "./job.ts";

/** The wall-clock limit follows the CPU limit. It is only there to stop programs that wait. */
export const withCpu = (limits: Limits, cpuSeconds: number): Limits => ({
  ...limits,
  cpuSeconds,
  wallSeconds: 3 * cpuSeconds + 1,
});

/** For generators, and for the grader's own questions to the machine. */
export const helperLimits: Limits = {
  cpuSeconds: 120,
  wallSeconds: 361,
  memoryMiB: 2048,
  outputKiB: 1024,
  diskMiB: 256,
  processes: 128,
};
