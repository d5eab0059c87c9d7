// A pattern describes what the values of one argument have in common across calls.
import type { News } from "../news.ts";
import type { Random } from "../random.ts";
import type { Hints } from "../shape/hints.ts";
import type { Value } from "./call.ts";

export interface Pattern {
  describe(): string;
  /** Lists the ways in which the value departs from the pattern. It is empty if the value fits. */
  newsIn(value: Value): News[];
  draw(dice: Dice): Value;
}

export interface Dice {
  random: Random;
  /** How large the drawn values may be, from 0 for the smallest to 1 for any size. */
  scale: number;
  /** The scalars already drawn for this script. Reusing one of them creates a tie. */
  earlier: Value[];
  /** The probability of reusing an earlier scalar. */
  reuse: number;
}

export type Learn = (values: Value[], hints: Hints) => Pattern;
