import { type Entrant, type Match, matchesOfEach } from "./score-pairs.ts";

export interface RankedPair {
  indexes: [number, number];
  similarity: number;
  nextClosest: [number, number];
}

export const listedFrom = 0.25;
const maxPairs = 500;
/**
 * The most matches to list for one submission. This shows every pair in a ring of six, and keeps a far
 * larger ring from filling the list.
 */
const maxMatchesEach = 5;

export function rankPairs(entrants: Entrant[]) {
  const best: Match[][] = [];
  let listable = 0;
  for (const matches of matchesOfEach(entrants)) {
    best.push(matches.slice(0, maxMatchesEach));
    listable += matches.filter(({ similarity }) => similarity >= listedFrom).length / 2;
  }
  const closestBut = (index: number, but?: number) =>
    best[index]?.find(({ other }) => other !== but)?.similarity ?? 0;

  const found = new Map<string, RankedPair>();
  best.forEach((matches, index) => {
    for (const { other, similarity } of matches) {
      if (similarity < listedFrom) break;
      const [a, b] = [Math.min(index, other), Math.max(index, other)];
      const nextClosest: [number, number] = [closestBut(a, b), closestBut(b, a)];
      found.set(`${a} ${b}`, { indexes: [a, b], similarity, nextClosest });
    }
  });
  const pairs = [...found.values()].sort((a, b) => b.similarity - a.similarity).slice(0, maxPairs);
  const closest = best.map((_, index) => closestBut(index)).sort((a, b) => a - b);
  return { pairs, closest, unlisted: listable - pairs.length };
}
