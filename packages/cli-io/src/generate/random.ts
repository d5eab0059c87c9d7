import { createHash } from "node:crypto";
import { unsafeUniformIntDistribution } from "pure-rand/distribution/UnsafeUniformIntDistribution";
import { xoroshiro128plus } from "pure-rand/generator/XoroShiro";

/** Random choices. The same seed gives the same ones on every machine. */
export class Random {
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
}
