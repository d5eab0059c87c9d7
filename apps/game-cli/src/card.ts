// Both lists run from least to greatest.
const suits = ["c", "d", "s", "h"];
const values = ["a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k"];

const names = suits.flatMap((suit) => values.map((value) => `${suit} ${value}`));

/** A card is its place in the sorted deck: 0 is the ace of clubs, 51 the king of hearts. */
export type Card = number;

export const deck: readonly Card[] = [...names.keys()];

export const compareCards = (a: Card, b: Card): number => a - b;

export const formatCard = (card: Card): string => names[card] as string;

export function parseCard(text: string): Card | undefined {
  const line = text.trim().toLowerCase();
  const card = names.indexOf(`${line[0]} ${line.slice(1).trimStart()}`);
  return card === -1 ? undefined : card;
}
