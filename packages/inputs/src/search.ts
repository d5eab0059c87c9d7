// Keeps track of a search for a smaller input: what was tried, the best input so far, and the remaining
// budget.

import { digest } from "@goldleaf/base";
import type { Input as ProgramInput } from "./input.ts";

export interface Attempt<T> {
  /** Present if the input is valid and still fails. */
  failure?: T;
  /** The time that the attempt took, which is charged to the budget. */
  seconds: number;
}

export interface Budget {
  attempts: number;
  seconds: number;
}

/** The cost, in attempts, of a candidate that is rejected without being run. Checking it takes time too. */
const costOfSkip = 1 / 40;

/**
 * Up to `workers` attempts run at once, but their results are used in order, so the outcome is the same
 * for any number of workers.
 */
export class Search<T, Input = ProgramInput> {
  /** The smallest input that is known to fail. */
  input: Input;
  /** The failure on `input`, or undefined while that is still the original input. */
  smallest: T | undefined;
  stoppedEarly = false;
  /** The inputs whose attempts have counted. */
  readonly tried: Input[] = [];
  readonly #attempt: (input: Input) => Promise<Attempt<T>>;
  readonly #isLegal: (input: Input) => boolean;
  readonly #left: Budget;
  readonly #workers: number;
  readonly #tried = new Set<string>();

  constructor(
    input: Input,
    attempt: (input: Input) => Promise<Attempt<T>>,
    {
      budget,
      workers,
      isLegal,
    }: { budget: Budget; workers: number; isLegal: (input: Input) => boolean },
  ) {
    this.input = input;
    this.#attempt = attempt;
    this.#isLegal = isLegal;
    this.#left = { ...budget };
    this.#workers = workers;
    this.#tried.add(digest(input));
  }

  /** Moves on to the first candidate that still fails, and returns its index. */
  async takeFirst(candidates: Iterable<Input>): Promise<number | undefined> {
    let reached = 0;
    for (const batch of this.#batches(candidates)) {
      if (this.#mustStop()) return undefined;
      const attempts = await Promise.all(batch.map(({ input }) => this.#attempt(input)));
      for (const [index, { place, input, key }] of batch.entries()) {
        this.#left.attempts -= (place - reached) * costOfSkip;
        reached = place + 1;
        if (this.#mustStop()) return undefined;
        const { failure, seconds } = attempts[index] as Attempt<T>;
        this.#tried.add(key);
        this.tried.push(input);
        this.#left.attempts--;
        this.#left.seconds -= seconds;
        if (failure === undefined) continue;
        [this.input, this.smallest] = [input, failure];
        return place;
      }
    }
    return undefined;
  }

  #mustStop(): boolean {
    this.stoppedEarly ||= this.#left.attempts <= 0 || this.#left.seconds <= 0;
    return this.stoppedEarly;
  }

  *#batches(candidates: Iterable<Input>) {
    const offered = new Set<string>();
    const mostPlaces = this.#left.attempts / costOfSkip;
    let batch: { place: number; input: Input; key: string }[] = [];
    let place = -1;
    for (const input of candidates) {
      if (++place > mostPlaces || this.stoppedEarly) break;
      const key = digest(input);
      const isNew = !this.#tried.has(key) && !offered.has(key);
      offered.add(key);
      if (!isNew || !this.#isLegal(input) || batch.push({ place, input, key }) < this.#workers)
        continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
    this.stoppedEarly ||= place > mostPlaces;
  }
}
