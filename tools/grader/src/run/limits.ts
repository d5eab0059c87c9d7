// The limits of each kind of run, all derived from the assignment's.
import type { Config } from "../assignment/schema.ts";
import type { Limits } from "./protocol.ts";

type Given = Config["limits"];

/** Wall time is only a backstop, for programs that wait. */
export const withCpu = (limits: Limits, cpuSeconds: number): Limits => ({
  ...limits,
  cpuSeconds,
  wallSeconds: 3 * cpuSeconds + 1,
});

export function runLimits({ seconds, memoryMiB, outputKiB, diskMiB, processes }: Given): Limits {
  const rest = { cpuSeconds: 0, wallSeconds: 0, memoryMiB, outputKiB, diskMiB, processes };
  return withCpu(rest, seconds);
}

/** A compiler needs more than the program that it makes. */
export const buildLimits = (given: Given): Limits => ({
  ...withCpu(runLimits(given), given.buildSeconds),
  memoryMiB: Math.max(2048, given.memoryMiB),
  diskMiB: Math.max(64, given.diskMiB),
  processes: Math.max(128, given.processes),
  outputKiB: 256,
});

/** valgrind takes a second to start, and then runs a program 20 to 50 times slower. */
export const valgrindLimits = (limits: Limits): Limits => ({
  ...withCpu(limits, 60 * limits.cpuSeconds + 10),
  memoryMiB: 4 * limits.memoryMiB + 512,
  outputKiB: 2 * limits.outputKiB + 64,
});

/** The reference may be written in a slower language than the students' programs. */
export const referenceLimits = (given: Given): Limits => ({
  ...withCpu(runLimits(given), Math.max(10, 5 * given.seconds)),
  memoryMiB: Math.max(2048, given.memoryMiB),
  diskMiB: Math.max(256, given.diskMiB),
});

/** For the grader's own questions to the machine, and for generators. */
export const choreLimits: Limits = {
  cpuSeconds: 120,
  wallSeconds: 361,
  memoryMiB: 2048,
  outputKiB: 1024,
  diskMiB: 256,
  processes: 128,
};
