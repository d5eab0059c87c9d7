import { distance } from "fastest-levenshtein";

/** The known name that `typed` is likely a misspelling of. Undefined if none is close. */
export function guess(typed: string, known: string[]): string | undefined {
  const plain = (name: string) => name.toLowerCase().replace(/[-_ ]/g, "");
  const letters = (name: string) => [...plain(name)].sort().join("");
  // Swapped letters count as one typo.
  const slips = (name: string) =>
    Math.min(distance(plain(typed), plain(name)), letters(typed) === letters(name) ? 1 : 99);
  const [nearest] = known.toSorted((a, b) => slips(a) - slips(b));
  return nearest !== undefined && slips(nearest) <= typed.length / 3 ? nearest : undefined;
}
