// What the values in one place of a call have in common.
import type { News } from "../news.ts";
import type { Random } from "../random.ts";
import type { Hints } from "../shape/hints.ts";
import type { Value } from "./call.ts";

export interface Pattern {
  describe(): string;
  /** Empty if the value keeps to it. */
  newsIn(value: Value): News[];
  draw(dice: Dice): Value;
}

export interface Dice {
  random: Random;
  /** From 0 for the smallest values to 1 for any. */
  scale: number;
  /** The scalars that the script has so far. Drawing one again makes a tie. */
  earlier: Value[];
  /** How often that is done. */
  reuse: number;
}

export type Learn = (values: Value[], hints: Hints) => Pattern;
