import { Semaphore } from "async-mutex";

/** Thrown in place of a run that does not fit before the deadline. */
export class OutOfTime extends Error {}

/** Shares the machine: at most `jobs` programs at once, in the order that they asked. */
export class Slots {
  readonly jobs: number;
  readonly #semaphore: Semaphore;
  readonly #deadline: number;

  /** `deadline` is a time in milliseconds, as from Date.now(). */
  constructor(jobs: number, deadline = Number.POSITIVE_INFINITY) {
    this.jobs = jobs;
    this.#semaphore = new Semaphore(jobs);
    this.#deadline = deadline;
  }

  take<T>(alone: boolean, task: (secondsLeft: number) => Promise<T>): Promise<T> {
    const start = () => {
      const secondsLeft = (this.#deadline - Date.now()) / 1000;
      if (secondsLeft <= 0) throw new OutOfTime();
      return task(secondsLeft);
    };
    return this.#semaphore.runExclusive(start, alone ? this.jobs : 1);
  }
}
