// A program's processes, as /proc shows them. Where there is no /proc, only its group is known.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Setup } from "../protocol.ts";

export interface ProcessInfo {
  pid: number;
  /** R is running or waiting for a CPU, Z is dead. */
  state: string;
  /** The CPU time of this process, and of the children that it has waited for. */
  cpuSeconds: number;
}

export const hasProc = existsSync("/proc/self/stat");
const ticksPerSecond = 100;

/** This variable is in every program's environment, so that one that calls setsid is still found. */
export const markerName = "GOLDLEAF_RUN";

export class ProcessTree {
  readonly #setup: Setup;
  #others: Set<string>;
  /** The process that the runner started. It leads a session and a group of its own. */
  leader: number | undefined;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.#others = new Set(pids());
  }

  members(): ProcessInfo[] {
    const known = this.#others;
    this.#others = new Set();
    const members: ProcessInfo[] = [];
    for (const pid of pids()) {
      const fields = known.has(pid) ? undefined : statOf(pid);
      const ours = fields === undefined ? false : this.#owns(pid, fields);
      if (ours === false) this.#others.add(pid);
      if (!ours || fields === undefined) continue;
      members.push({
        pid: Number(pid),
        state: fields[0] ?? "",
        cpuSeconds: seconds(fields, 11, 15),
      });
    }
    return members;
  }

  /**
   * Kills all remaining processes, and returns them. With `sparesLeader`, the leader survives if it is
   * the only one.
   */
  end(sparesLeader = false): ProcessInfo[] {
    const alive = sparesLeader ? this.members() : [];
    if (alive.length === 1 && alive[0]?.pid === this.leader) return alive;
    if (this.leader !== undefined) signal(-this.leader, "SIGKILL");
    const found = this.members();
    const giveUp = Date.now() + 5000;
    for (let left = found; left.some(({ state }) => state !== "Z"); left = this.members()) {
      if (Date.now() > giveUp) throw new Error("a process of the program could not be ended");
      for (const { pid } of left) signal(pid, "SIGKILL");
    }
    this.leader = undefined;
    return found;
  }

  /** Whether a process belongs to the program, or undefined if it is too early to tell. */
  #owns(pid: string, stat: string[]): boolean | undefined {
    const { ownProcesses, uid, folder } = this.#setup;
    if (ownProcesses === "all" || Number(stat[3]) === this.leader) return true;
    if (ownProcesses === "uid") return procFile(pid, "status").includes(`\nUid:\t${uid}\t`);
    const environment = procFile(pid, "environ");
    return environment === "" ? undefined : environment.includes(`${markerName}=${folder}\0`);
  }
}

/** CPU time of all the children that the runner has waited for. */
export const reapedCpuSeconds = (): number => seconds(statOf("self") ?? [], 13, 15);

export function exceedsMemory(members: ProcessInfo[], limitMiB: number): boolean {
  const kiB = (pid: number, file: string, field: string) =>
    Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(procFile(pid, file))?.[1] ?? 0);
  const exceeds = (size: (pid: number) => number) =>
    members.reduce((sum, { pid }) => sum + size(pid), 0) > limitMiB * 1024;

  const peak = (pid: number) => kiB(pid, "status", "VmHWM");
  // Forked processes share pages, so the sum may be too high. The exact figure (PSS) is slow to
  // read, and is read only when the sum is over the limit.
  const share = (pid: number) => kiB(pid, "smaps_rollup", "Pss") || kiB(pid, "status", "VmRSS");
  return exceeds(peak) && (members.length === 1 || exceeds(share));
}

/** Whether one of their threads wants a CPU now, or has spent over `seconds` in the queue for one. */
export function waitedForCpu(members: ProcessInfo[], seconds: number): boolean {
  const threadsOf = ({ pid }: ProcessInfo) => {
    try {
      return readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`);
    } catch {
      return [];
    }
  };
  const queued = (thread: string) => Number(procFile(thread, "schedstat").split(" ")[1]) / 1e9;
  return members
    .flatMap(threadsOf)
    .some((thread) => /[RD]/.test(statOf(thread)?.[0] ?? "") || queued(thread) > seconds);
}

/** How many processes the kernel has killed on the whole machine because it ran out of memory. */
export const memoryKills = (): string | undefined =>
  /^oom_kill (\d+)/m.exec(procFile(".", "vmstat"))?.[1];

/** Shared memory, queues and semaphores outlive their process. */
export const hasSharedObjects = (): boolean =>
  ["shm", "msg", "sem"].some((kind) => procFile("sysvipc", kind).trimEnd().includes("\n"));

export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // The process has already ended.
  }
}

const pids = () => (hasProc ? readdirSync("/proc").filter((name) => /^\d/.test(name)) : []);

function procFile(pid: string | number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields after the program's name, which may itself hold spaces and brackets. */
function statOf(pid: string): string[] | undefined {
  const stat = procFile(pid, "stat");
  return stat === "" ? undefined : stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

const seconds = (fields: string[], from: number, to: number) =>
  fields.slice(from, to).reduce((sum, ticks) => sum + Number(ticks), 0) / ticksPerSecond;
