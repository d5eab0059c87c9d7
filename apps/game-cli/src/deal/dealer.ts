import { createHash } from "node:crypto";
import { unsafeUniformIntDistribution } from "pure-rand/distribution/UnsafeUniformIntDistribution";
import { xoroshiro128plus } from "pure-rand/generator/XoroShiro";
import { type Card, compareCards, deck } from "../card.ts";

/** Two hands, each in the order of its file, which decides the shape of its tree. */
export interface Deal {
  name: string;
  alice: Card[];
  bob: Card[];
}

/** All the luck in a set of deals. The same seed gives the same luck on every machine. */
export class Dealer {
  readonly #generator;

  constructor(seed: string) {
    const hash = createHash("sha256").update(seed).digest();
    this.#generator = xoroshiro128plus.fromState([0, 4, 8, 12].map((at) => hash.readInt32LE(at)));
  }

  /** From `least` to `most`, both included. */
  int(least: number, most: number): number {
    return unsafeUniformIntDistribution(least, most, this.#generator);
  }

  shuffle<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.int(0, rest.length - 1), 1));
  }

  /** So many different cards, in ascending order. */
  draw(count: number): Card[] {
    return this.shuffle(deck).slice(0, count).sort(compareCards);
  }
}
