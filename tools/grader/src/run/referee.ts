import type { Outcome } from "./protocol.ts";

/**
 * The clock also runs while others have the CPU, so a time-out by it is tried again, alone. Once
 * one is confirmed, a submission's later ones stand, unless the program was waiting for a CPU.
 */
export class Referee {
  #hasHung = false;

  async run(attempt: (alone: boolean) => Promise<Outcome>): Promise<Outcome> {
    const first = await attempt(false);
    if (first.limit !== "wall" || (this.#hasHung && !first.starved)) return first;
    const second = await attempt(true);
    this.#hasHung ||= second.limit === "wall";
    return second;
  }
}
