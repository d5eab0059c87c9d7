import { type Deal, Dealer } from "./dealer.ts";
import { deleteDeals } from "./deletes.ts";
import { freeDeal, lastPickDeals, relatedDeals } from "./hands.ts";
import { smallDeals } from "./small.ts";

/** Makes the planned deals, and then random ones up to `count`. The smallest come first. */
export function dealAll(seed: string, count: number): Deal[] {
  const dealer = new Dealer(seed);
  const families = [smallDeals, deleteDeals, relatedDeals, lastPickDeals].map((make) =>
    make(dealer),
  );
  // If `count` is too low for all of these deals, each family keeps the same fraction of its own.
  const deals = families
    .flatMap((family) => family.map((deal, index) => ({ deal, rank: index / family.length })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ deal }) => deal);
  while (deals.length < count) deals.push(freeDeal(dealer));

  const sizeOf = ({ alice, bob }: Deal) => alice.length + bob.length;
  return deals.sort((a, b) => sizeOf(a) - sizeOf(b));
}
