import { lstatSync } from "node:fs";
import type { Job, Lap, Limit } from "../job.ts";
import { exceedsMemory, type ProcessTree, reapedCpuSeconds, waitedForCpu } from "./process-tree.ts";

const diskCheckMs = 200;

/** Monitors a run from the moment it is constructed, and calls `stop` as soon as a limit is exceeded. */
export class Watch {
  // The first use of `performance` would load a module, which takes as long as a small case.
  readonly #started = process.uptime();
  readonly #cpuBefore: number;
  readonly #timer: NodeJS.Timeout;
  #cpuSeen = 0;
  starved = false;

  constructor(
    { limits, lap, forks }: Job,
    resultsFile: string,
    processes: ProcessTree,
    diskFull: () => boolean,
    stop: (why: Limit) => void,
  ) {
    // A fork server is still there from an earlier job.
    const earlier = processes.leader === undefined ? [] : processes.members();
    this.#cpuBefore = reapedCpuSeconds() + cpuSecondsOf(earlier);
    // A program fills about 1 MiB a millisecond, so at this interval it overshoots its limit by at most
    // about a twentieth.
    const tickMs = Math.min(Math.max(limits.memoryMiB / 20, 5), 100);
    const ticksPerDiskCheck = Math.ceil(diskCheckMs / tickMs);
    let ticks = 0;
    let isLate = false;
    let resultsSize = 0;
    let until: Lap = limits;
    this.#timer = setInterval(() => {
      const members = processes.members();
      const cpuSeconds = this.cpuSeconds(members);
      if (lap && sizeOf(resultsFile) !== resultsSize) {
        resultsSize = sizeOf(resultsFile);
        until = {
          cpuSeconds: Math.min(limits.cpuSeconds, cpuSeconds + lap.cpuSeconds),
          wallSeconds: Math.min(limits.wallSeconds, this.wallSeconds() + lap.wallSeconds),
        };
      }
      // A fork server's memory is shared with its child, and so is counted there.
      const holders =
        forks && members.length > 1
          ? members.filter(({ pid }) => pid !== processes.leader)
          : members;
      if (cpuSeconds > until.cpuSeconds) stop("cpu");
      else if (exceedsMemory(holders, limits.memoryMiB)) stop("memory");
      else if (++ticks % ticksPerDiskCheck === 0 && diskFull()) stop("disk");
      else if (this.wallSeconds() > until.wallSeconds) {
        // Only the first check past the limit counts, because a stopped dialogue has its input closed
        // and may then spin.
        if (!isLate) this.starved = waitedForCpu(members, (lap ?? limits).wallSeconds / 10);
        isLate = true;
        stop("wall");
      }
    }, tickMs);
  }

  /** Counts the processes that have ended, and those in `members` that have not been waited for. */
  cpuSeconds(members: { cpuSeconds: number }[]): number {
    const live = cpuSecondsOf(members);
    this.#cpuSeen = Math.max(this.#cpuSeen, reapedCpuSeconds() - this.#cpuBefore + live);
    return this.#cpuSeen;
  }

  wallSeconds(): number {
    return process.uptime() - this.#started;
  }

  close(): void {
    clearInterval(this.#timer);
  }
}

const cpuSecondsOf = (members: { cpuSeconds: number }[]) =>
  members.reduce((sum, member) => sum + member.cpuSeconds, 0);

function sizeOf(path: string): number {
  try {
    return lstatSync(path).size;
  } catch {
    // The program has not written the file yet, or has made it unreadable.
    return 0;
  }
}
