import { Random } from "@goldleaf/cli-io/generate";
import { type Card, compareCards, deck } from "../card.ts";

/** Two hands, each in the order of its file, which decides the shape of its tree. */
export interface Deal {
  name: string;
  alice: Card[];
  bob: Card[];
}

export class Dealer extends Random {
  /** Draws `count` different cards, and returns them in ascending order. */
  draw(count: number): Card[] {
    return this.shuffle(deck).slice(0, count).sort(compareCards);
  }
}
