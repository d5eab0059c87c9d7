/**
 * How many students or teams must share some code for it to count as common. In a large class that is
 * over a tenth of them. In a smaller one it is seven, so that a ring of up to six copies cannot make
 * its own code common. In the smallest it is over three quarters, but never under four.
 */
export function commonFrom(classSize: number): number {
  const smallClass = Math.min(6, Math.floor(0.75 * classSize));
  return 1 + Math.max(3, smallClass, Math.floor(classSize / 10));
}

/**
 * Yields each hash that several submissions have, with their indexes in ascending order. The index is
 * one sorted array of numbers, as a class has millions of fingerprints and a Map takes far more room.
 */
export function* sharedHashes(hashesOfEach: Uint32Array[]): Generator<[number, number[]]> {
  const size = hashesOfEach.length;
  const entries = new Float64Array(hashesOfEach.reduce((sum, { length }) => sum + length, 0));
  let next = 0;
  hashesOfEach.forEach((hashes, index) => {
    for (const hash of hashes) entries[next++] = hash * size + index;
  });
  entries.sort();
  for (let at = 0; at < entries.length; ) {
    const hash = Math.floor((entries[at] as number) / size);
    const holders: number[] = [];
    while ((entries[at] ?? Infinity) < (hash + 1) * size)
      holders.push((entries[at++] as number) - hash * size);
    if (holders.length > 1) yield [hash, holders];
  }
}

export function findCommon(hashesOfEach: Uint32Array[], teams: number[]) {
  const from = commonFrom(new Set(teams).size);
  const hashes = new Set<number>();
  for (const [hash, holders] of sharedHashes(hashesOfEach))
    if (new Set(holders.map((index) => teams[index])).size >= from) hashes.add(hash);
  return { from, hashes };
}
