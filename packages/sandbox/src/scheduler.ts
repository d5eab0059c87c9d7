import { OutOfTime } from "@goldleaf/base";
import { Semaphore } from "async-mutex";
import type { Limits } from "./job.ts";

/** What the host allows, whatever a job's own limits say. */
export interface Ceilings {
  /** A time, as from Date.now(), after which nothing runs. */
  deadline?: number;
  memoryMiB?: number;
}

/**
 * Shares the machine between jobs. At most `workers` programs run at once, in the order in which they
 * were requested.
 */
export class Scheduler {
  readonly #slots: number;
  /** How many of the slots each program takes. */
  #weight = 1;
  readonly #semaphore: Semaphore;
  readonly #ceilings: Ceilings;

  constructor(workers: number, ceilings: Ceilings = {}) {
    this.#slots = workers;
    this.#semaphore = new Semaphore(workers);
    this.#ceilings = ceilings;
  }

  get workers(): number {
    return Math.floor(this.#slots / this.#weight);
  }

  /** From now on, at most this many programs run at once. */
  limitTo(workers: number): void {
    this.#weight = Math.max(this.#weight, Math.floor(this.#slots / (workers + 1)) + 1);
  }

  run<T>(alone: boolean, task: () => Promise<T>): Promise<T> {
    return this.#semaphore.runExclusive(task, alone ? this.#slots : this.#weight);
  }

  /** The limits of a run that starts now. */
  cap(limits: Limits): Limits {
    const { deadline = Number.POSITIVE_INFINITY, memoryMiB = limits.memoryMiB } = this.#ceilings;
    const wallSeconds = Math.min(limits.wallSeconds, (deadline - Date.now()) / 1000);
    if (wallSeconds <= 0) throw new OutOfTime();
    return { ...limits, wallSeconds, memoryMiB: Math.min(limits.memoryMiB, memoryMiB) };
  }
}
