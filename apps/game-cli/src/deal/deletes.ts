// Deals in which a chosen kind of delete is sure to happen, in both trees.
import type { Card } from "../card.ts";
import type { Deal, Dealer } from "./dealer.ts";

/**
 * A subtree, as numbers in the order of insertion. The 0 is the card to be deleted. Students move
 * either the successor or the predecessor up, so with two children both sides have the same form.
 */
const subtrees: Record<string, number[]> = {
  leaf: [0],
  "left-child": [0, -2, -3, -1],
  "right-child": [0, 2, 1, 3],
  near: [0, -1, 1],
  "near-with-child": [0, -1, 1, -3, 3, -2, 2, -4, 4],
  far: [0, -4, 4, -2, 2, -1, 1, -5, 5, -3, 3],
  "far-with-child": [0, -6, 6, -5, 5, -1, 1, -3, 3, -2, 2, -4, 4],
};

/** The ancestors that put the subtree at the root, or four levels down as a left or a right child. */
const paths: Record<string, number[]> = {
  root: [],
  "deep-left": [-40, 30, -20, 10],
  "deep-right": [40, -30, 20, -10],
};

export function deleteDeals(dealer: Dealer): Deal[] {
  const shapes = Object.entries(paths).flatMap(([place, path]) =>
    Object.entries(subtrees).map(([kind, subtree]) => ({
      name: `delete-${kind}-${place}`,
      keys: [...path, ...subtree],
    })),
  );
  // A lone leaf at the root is left out, because the small deals already have it.
  return shapes
    .filter(({ keys }) => keys.length > 1)
    .flatMap(({ name, keys }) => [
      // Alice picks the 0 first. Every higher card is shared, so the game goes on in the changed tree.
      { name: `${name}-alice`, ...realise(dealer, keys, (key) => key >= 0) },
      // Alice first picks an extra root, which is the lowest card. The planned shape is then left for Bob,
      // who picks the 0.
      { name: `${name}-bob`, ...realise(dealer, [-99, ...keys], (key) => key <= 0) },
    ]);
}

/** Gives both hands this shape. Where a key is not shared, they get two neighbouring cards. */
function realise(dealer: Dealer, keys: number[], isShared: (key: number) => boolean) {
  const slots = keys
    .toSorted((a, b) => a - b)
    .flatMap((key) => (isShared(key) ? [key] : [key, key]));
  const cards = dealer.draw(slots.length);
  return {
    alice: keys.map((key) => cards[slots.indexOf(key)] as Card),
    bob: keys.map((key) => cards[slots.lastIndexOf(key)] as Card),
  };
}
