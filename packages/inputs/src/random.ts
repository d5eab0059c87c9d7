import { digest } from "@goldleaf/base";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A random generator that gives the same choices for the same seed on every machine. */
export class Random {
  readonly #generator;

  constructor(seed: string) {
    this.#generator = xoroshiro128plus(Number.parseInt(digest(seed).slice(0, 8), 16));
  }

  /** Both ends are included. */
  int(low: number, high: number): number {
    return uniformInt(this.#generator, low, Math.max(low, high));
  }

  chance(share: number): boolean {
    return this.int(0, 999) < share * 1000;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.int(0, left.length - 1), 1)[0] as T);
  }
}
