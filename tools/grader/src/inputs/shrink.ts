// Cuts an input down by dropping lines. It knows nothing of what they mean.

import { digest } from "../base/digest.ts";
import type { Input } from "../model/assignment.ts";
import { blocks, inputOf, linesOf, pairs, type Removal, sharedLines } from "./lines.ts";

export interface Attempt<T> {
  /** Present if the input is valid and still fails. */
  failure?: T;
  /** What the attempt cost, against the budget. */
  seconds: number;
}

export interface Budget {
  attempts: number;
  seconds: number;
}

/** The longest block of lines that is tried at every offset, such as one round of a dialogue. */
const longestBlock = 8;

/**
 * Returns the failure of the smallest input found, if any is smaller than `input`. Up to `workers`
 * attempts run at once, but they count in order, so the result is the same at any number.
 */
export async function shrink<T>(
  input: Input,
  attempt: (input: Input) => Promise<Attempt<T>>,
  budget: Budget,
  workers: number,
): Promise<{ smallest: T | undefined; stoppedEarly: boolean }> {
  let lines = linesOf(input);
  let smallest: T | undefined;
  let stoppedEarly = false;
  const left = { ...budget };
  const tried = new Set<string>();

  function mustStop(): boolean {
    stoppedEarly ||= left.attempts <= 0 || left.seconds <= 0;
    return stoppedEarly;
  }

  /** Makes the first of these removals that keeps the failure, and returns its place among them. */
  async function removeFirst(removals: Iterable<Removal>): Promise<number | undefined> {
    for (const batch of batches(untried(removals), workers)) {
      if (mustStop()) return undefined;
      const attempts = await Promise.all(batch.map(({ rest }) => attempt(inputOf(input, rest))));
      for (const [index, { place, rest, key }] of batch.entries()) {
        if (mustStop()) return undefined;
        const { failure, seconds } = attempts[index] as Attempt<T>;
        tried.add(key);
        left.attempts--;
        left.seconds -= seconds;
        if (failure === undefined) continue;
        [lines, smallest] = [rest, failure];
        return place;
      }
    }
    return undefined;
  }

  function* untried(removals: Iterable<Removal>) {
    const offered = new Set<string>();
    let place = -1;
    for (const removal of removals) {
      place++;
      const dropped = new Set(removal);
      const rest = lines.filter((line) => !dropped.has(line));
      const key = digest(rest.map(({ id }) => id).join());
      if (!tried.has(key) && !offered.has(key)) yield { place, rest, key };
      offered.add(key);
    }
  }

  /** Drops halves, then quarters, and so on down to single units. */
  async function dropBlocks(unitsOf: () => Removal[]): Promise<void> {
    for (let size = unitsOf().length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
      for (let start: number | undefined = 0; start !== undefined; ) {
        const place = await removeFirst(blocks(unitsOf().slice(start), size, size));
        start = place === undefined ? undefined : start + place * size;
      }
    }
  }

  const files = [...new Set(lines.map(({ file }) => file))];
  const linesIn = (file: string | undefined) =>
    lines.filter((l) => l.file === file).map((l) => [l]);

  /** Where no single removal keeps the failure, two together may, as in a game of alternate turns. */
  function* largerRemovals(): Generator<Removal> {
    const shared = sharedLines(lines);
    yield* pairs(shared);
    for (let size = 2; size <= longestBlock; size++) {
      for (const file of files) yield* blocks(linesIn(file), size, 1);
    }
    yield* pairs([...shared, ...lines.map((line) => [line])]);
  }

  for (let before = Number.POSITIVE_INFINITY; lines.length < before && !stoppedEarly; ) {
    before = lines.length;
    await dropBlocks(() => sharedLines(lines));
    for (const file of files) await dropBlocks(() => linesIn(file));
    if (lines.length === before) await removeFirst(largerRemovals());
  }
  return { smallest, stoppedEarly };
}

function* batches<T>(items: Iterable<T>, size: number): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
