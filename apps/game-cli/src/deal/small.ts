import type { Deal, Dealer } from "./dealer.ts";

/**
 * Every way to share up to four cards: from the lowest up, each is Alice's (a), Bob's (b) or shared
 * (s). Most bugs in real solutions show here. A hand is never empty: the `edge` group tests that.
 */
export function smallDeals(dealer: Dealer): Deal[] {
  const ways = (count: number): string[] =>
    count === 0 ? [""] : ways(count - 1).flatMap((way) => [..."sab"].map((owner) => way + owner));
  return [1, 2, 3, 4]
    .flatMap(ways)
    .filter((way) => /[as]/.test(way) && /[bs]/.test(way))
    .map((way) => {
      const cards = dealer.draw(way.length);
      const without = (other: string) => dealer.shuffle(cards.filter((_, i) => way[i] !== other));
      return { name: `small-${way}`, alice: without("b"), bob: without("a") };
    });
}
