// Deals chosen by how the two hands relate, and by the order of their files.
import { type Card, deck } from "../card.ts";
import type { Deal, Dealer } from "./dealer.ts";

type Hands = [alice: Card[], bob: Card[]];

/** The orders in which a file can list a hand. Each is given the hand in ascending order. */
const orders: Record<string, (cards: Card[]) => Card[]> = {
  sorted: (cards) => cards,
  reversed: (cards) => cards.toReversed(),
  zigzag: (cards) => cards.map((_, i) => cards.at(i % 2 === 0 ? i / 2 : -(i + 1) / 2) as Card),
  bushy: function middleFirst(cards): Card[] {
    if (cards.length <= 1) return cards;
    const middle = cards.length >> 1;
    return [
      cards[middle] as Card,
      ...middleFirst(cards.slice(0, middle)),
      ...middleFirst(cards.slice(middle + 1)),
    ];
  },
};

/** Splits the cards at random into two hands. Neither is empty, and each stays in ascending order. */
function part(dealer: Dealer, cards: Card[]): Hands {
  const third = Math.ceil(cards.length / 3);
  const some = dealer.shuffle(cards).slice(0, dealer.int(third, cards.length - third));
  return [
    cards.filter((card) => some.includes(card)),
    cards.filter((card) => !some.includes(card)),
  ];
}

/** The ways in which two hands can overlap. Each is given cards in ascending order. */
const relations: Record<string, (dealer: Dealer, cards: Card[]) => Hands> = {
  identical: (_, cards) => [cards, cards],
  "alice-within-bob": (dealer, cards) => [part(dealer, cards)[0], cards],
  "bob-within-alice": (dealer, cards) => [cards, part(dealer, cards)[0]],
  disjoint: part,
  "one-shared": (dealer, cards) => {
    const [alice] = part(dealer, cards);
    const shared = alice[dealer.int(0, alice.length - 1)];
    return [alice, cards.filter((card) => card === shared || !alice.includes(card))];
  },
  full: () => [[...deck], [...deck]],
};

export function relatedDeals(dealer: Dealer): Deal[] {
  return Object.entries(relations).flatMap(([relation, relate]) =>
    Object.entries(orders).map(([order, arrange]) => {
      const [alice, bob] = relate(dealer, dealer.draw(dealer.int(16, 40)));
      return { name: `${relation}-${order}`, alice: arrange(alice), bob: arrange(bob) };
    }),
  );
}

/**
 * The last pick is the lowest or the highest card left in one hand, and either player makes it. A
 * loop that stops one card early misses it.
 */
export function lastPickDeals(dealer: Dealer): Deal[] {
  return ["alice", "bob"].flatMap((holder) =>
    ["lowest", "highest"].flatMap((end) =>
      [3, 4].map((picks) => {
        const ascending = dealer.draw(picks + 8);
        const cards = end === "lowest" ? ascending : ascending.toReversed();
        // Counted from that end, the first card is only in the other hand. The shared cards come next,
        // and then the unshared ones.
        const shared = cards.slice(1, picks + 1);
        const [own, other] = part(dealer, cards.slice(picks + 1));
        const hands = [
          [...shared, ...own],
          [...cards.slice(0, 1), ...shared, ...other],
        ];
        const [alice = [], bob = []] = holder === "alice" ? hands : hands.toReversed();
        const name = `last-of-${picks}-picks-${holder}-${end}`;
        return { name, alice: dealer.shuffle(alice), bob: dealer.shuffle(bob) };
      }),
    ),
  );
}

export function freeDeal(dealer: Dealer): Deal {
  const hand = () => dealer.shuffle(dealer.draw(dealer.int(5, 45)));
  return { name: "free", alice: hand(), bob: hand() };
}
