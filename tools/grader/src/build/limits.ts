// The limits of each kind of run, all derived from the assignment's.

import { type Limits, withCpu } from "@goldleaf/sandbox";
import type { GivenLimits } from "#model";

export function runLimits(given: GivenLimits): Limits {
  const { seconds, memoryMiB, outputKiB, diskMiB, processes } = given;
  return withCpu(
    { cpuSeconds: 0, wallSeconds: 0, memoryMiB, outputKiB, diskMiB, processes },
    seconds,
  );
}

/**
 * The limits for the build and for a group's shell lines. They are higher than the assignment's,
 * because a compiler needs more than the program that it makes. A limit that the group sets itself is
 * used unchanged.
 */
export function shellLimits(given: GivenLimits, own: Partial<GivenLimits> = {}): Limits {
  return runLimits({
    ...given,
    memoryMiB: Math.max(2048, given.memoryMiB),
    diskMiB: Math.max(64, given.diskMiB),
    processes: Math.max(128, given.processes),
    outputKiB: 256,
    ...own,
    seconds: own.buildSeconds ?? own.seconds ?? given.buildSeconds,
  });
}

/** The reference may be written in a slower language than the students' programs. */
export const referenceLimits = (given: GivenLimits): Limits => ({
  ...withCpu(runLimits(given), Math.max(10, 5 * given.seconds)),
  memoryMiB: Math.max(2048, given.memoryMiB),
  diskMiB: Math.max(256, given.diskMiB),
});
