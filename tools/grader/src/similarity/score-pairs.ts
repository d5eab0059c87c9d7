import { sharedHashes } from "./common-code.ts";

export interface Entrant {
  people: string[];
  /** Its distinct fingerprints, without those of given and common code. */
  hashes: Uint32Array;
}

export interface Match {
  other: number;
  similarity: number;
}

/** A pair's shared fingerprints are divided by at least this, so that one shared idiom is never 100%. */
const leastFingerprints = 50;

/** Yields, for each entrant in turn, the others that it shares any code with, closest first. */
export function* matchesOfEach(entrants: Entrant[]): Generator<Match[]> {
  const holdersOf = new Map(sharedHashes(entrants.map(({ hashes }) => hashes)));
  for (const [index, { people, hashes }] of entrants.entries()) {
    const counts = new Uint32Array(entrants.length);
    for (const hash of hashes)
      for (const other of holdersOf.get(hash) ?? []) counts[other] = (counts[other] as number) + 1;
    const matches: Match[] = [];
    counts.forEach((shared, other) => {
      const theirs = entrants[other] as Entrant;
      if (shared === 0 || other === index) return;
      if (theirs.people.some((person) => people.includes(person))) return;
      // The geometric mean lets padding dilute a copy less than the arithmetic one does.
      const size = Math.sqrt(hashes.length * theirs.hashes.length);
      matches.push({ other, similarity: shared / Math.max(size, leastFingerprints) });
    });
    yield matches.sort((a, b) => b.similarity - a.similarity);
  }
}
