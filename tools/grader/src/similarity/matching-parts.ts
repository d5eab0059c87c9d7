// Finds where the code of two submissions matches, to show it side by side.

import { groupBy } from "@goldleaf/base";
import type { SimilarPair } from "#model";
import { excerptOf } from "./excerpt.ts";
import { type Fingerprint, fingerprintsOf } from "./fingerprints.ts";
import type { SourceCode } from "./sources.ts";

interface Located extends Fingerprint {
  source: SourceCode;
  index: number;
}

/** Equal fingerprints, in the order that both submissions have them. */
type Chain = [Located, Located][];

const maxParts = 12;
/** A matching part continues across this many differing fingerprints, which is about two changed lines. */
const maxGap = 48;
/** Code that repeats itself could be lined up in very many ways. */
const maxStarts = 8;

export function matchingParts(
  ours: SourceCode[],
  theirs: SourceCode[],
  counts: (hash: number) => boolean,
): Pick<SimilarPair, "parts" | "partsLeftOut"> {
  const weight = (chain: Chain) => chain.filter(([{ hash }]) => counts(hash)).length;
  const chains = findChains(locate(ours), locate(theirs), counts);
  const parts = chains
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, maxParts)
    .map((chain): SimilarPair["parts"][number] => {
      const counted = chain.filter(([{ hash }]) => counts(hash));
      const side = (which: 0 | 1) => {
        const spans = counted.map((link) => link[which]);
        return excerptOf((spans[0] as Located).source, spans);
      };
      return [side(0), side(1)];
    });
  return { parts, partsLeftOut: chains.length - parts.length };
}

const locate = (sources: SourceCode[]): Located[] =>
  sources
    .flatMap((source) => (fingerprintsOf(source) ?? []).map((print) => ({ ...print, source })))
    .map((print, index) => ({ ...print, index }));

function findChains(ours: Located[], theirs: Located[], counts: (hash: number) => boolean) {
  const placesOf = groupBy(theirs, ({ hash }) => hash);
  const taken = new Set<Located>();

  function nextLink([a, b]: Chain[number]): Chain[number] | undefined {
    const candidates = following(theirs, b).filter((print) => !taken.has(print));
    for (const print of following(ours, a)) {
      const equal = candidates.find(({ hash }) => hash === print.hash);
      if (equal) return [print, equal];
    }
    return undefined;
  }

  function chainFrom(first: Chain[number]): Chain {
    const chain = [first];
    for (let link = nextLink(first); link; link = nextLink(link)) chain.push(link);
    return chain;
  }

  const chains: Chain[] = [];
  let end = -1;
  for (const print of ours) {
    if (print.index <= end || !counts(print.hash)) continue;
    const free = (placesOf.get(print.hash) ?? []).filter((place) => !taken.has(place));
    placesOf.set(print.hash, free);
    const [longest] = free
      .slice(0, maxStarts)
      .map((place) => chainFrom([print, place]))
      .sort((a, b) => b.length - a.length);
    if (!longest) continue;
    chains.push(longest);
    for (const [a, b] of longest) {
      end = a.index;
      taken.add(b);
    }
  }
  return chains;
}

/** The next few fingerprints of the same function. */
const following = (all: Located[], { index, source, run }: Located): Located[] =>
  all
    .slice(index + 1, index + 2 + maxGap)
    .filter((print) => print.source === source && print.run === run);
