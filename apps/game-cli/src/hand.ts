import { BinarySearchTree } from "@goldleaf/bst";
import { decode, readLimited, UserError } from "@goldleaf/cli-io";
import { type Card, compareCards, formatCard, parseCard } from "./card.ts";

export type Hand = BinarySearchTree<Card>;

const maxFileMiB = 1;

/** Reads one card a line. The order of the lines decides the shape of the tree. */
export function readHand(path: string): Hand {
  const lineOf = new Map<Card, number>();
  const lines = decode(readLimited(path, maxFileMiB)).split(/\r\n|\r|\n/);
  for (const [index, text] of lines.entries()) {
    if (text.trim() === "") continue;
    const place = `${path}:${index + 1}`;
    const card = parseCard(text);
    if (card === undefined) {
      const wanted = 'a suit (c, d, s, h) and a value (a, 2 to 10, j, q, k), such as "h 10"';
      throw new UserError(`${place}: "${text.trim().slice(0, 40)}" is no card; write ${wanted}`);
    }
    if (lineOf.has(card)) {
      const first = `first on line ${lineOf.get(card)}`;
      throw new UserError(`${place}: ${formatCard(card)} is in this hand twice, ${first}`);
    }
    lineOf.set(card, index + 1);
  }
  return new BinarySearchTree(compareCards, lineOf.keys());
}

export const formatHand = (cards: Iterable<Card>): string =>
  Array.from(cards, (card) => `${formatCard(card)}\n`).join("");
