import { type Card, formatCard } from "./card.ts";
import { formatHand, type Hand } from "./hand.ts";

export interface Pick {
  player: "Alice" | "Bob";
  card: Card;
}

/** Plays until the hands share nothing. A pick is yielded while its card is still in both. */
export function* play(alice: Hand, bob: Hand): Generator<Pick> {
  for (let alicesTurn = true; ; alicesTurn = !alicesTurn) {
    const card = alicesTurn
      ? firstMatch(alice.min(), (card) => alice.successor(card), bob)
      : firstMatch(bob.max(), (card) => bob.predecessor(card), alice);
    if (card === undefined) return;
    yield { player: alicesTurn ? "Alice" : "Bob", card };
    alice.delete(card);
    bob.delete(card);
  }
}

function firstMatch(start: Card | undefined, step: (card: Card) => Card | undefined, other: Hand) {
  let card = start;
  while (card !== undefined && other.find(card) === undefined) card = step(card);
  return card;
}

export const formatPick = ({ player, card }: Pick): string =>
  `${player} picked matching card ${formatCard(card)}\n`;

export const formatEnd = (alice: Hand, bob: Hand): string =>
  `\nAlice's cards:\n${formatHand(alice)}\nBob's cards:\n${formatHand(bob)}`;

/** Plays the game, and returns what the handout asks a program to print. */
export function transcript(alice: Hand, bob: Hand): string {
  return Array.from(play(alice, bob), formatPick).join("") + formatEnd(alice, bob);
}
