import { Semaphore } from "async-mutex";
import { GraderError } from "../base/errors.ts";
import type { Limits } from "./protocol.ts";

/** Thrown in place of a run that does not fit before the deadline. */
export class OutOfTime extends GraderError {
  override message = "the time for grading is used up";
}

/** What the surroundings allow, whatever a job's own limits say. */
export interface Ceilings {
  /** A time, as from Date.now(), after which nothing runs. */
  deadline?: number;
  memoryMiB?: number;
}

/** Shares the machine: at most `jobs` programs at once, in the order that they asked. */
export class Slots {
  readonly #jobs: number;
  readonly #semaphore: Semaphore;
  readonly #ceilings: Ceilings;

  constructor(jobs: number, ceilings: Ceilings = {}) {
    this.#jobs = jobs;
    this.#semaphore = new Semaphore(jobs);
    this.#ceilings = ceilings;
  }

  take<T>(alone: boolean, task: () => Promise<T>): Promise<T> {
    return this.#semaphore.runExclusive(task, alone ? this.#jobs : 1);
  }

  /** The limits of a run that starts now. */
  cap(limits: Limits): Limits {
    const { deadline = Number.POSITIVE_INFINITY, memoryMiB = limits.memoryMiB } = this.#ceilings;
    const wallSeconds = Math.min(limits.wallSeconds, (deadline - Date.now()) / 1000);
    if (wallSeconds <= 0) throw new OutOfTime();
    return { ...limits, wallSeconds, memoryMiB: Math.min(limits.memoryMiB, memoryMiB) };
  }
}
