// Learns which words follow which in the cases. This helps where a shape has taken "up 3 down 2" for
// free text.

import { distinct } from "../distinct.ts";
import { distances, type News, news } from "../news.ts";
import { wordsOf } from "../shape/rules/leading-count.ts";
import { isNumber } from "../shape/samples.ts";

/** This finds nothing unless every case mixes numbers with a few recurring words. */
export function wordOrderFinder(documents: string[]): (document: string) => News[] {
  const rows = documents.map(wordsOf);
  const words = rows.flat().filter((word) => !isNumber(word));
  const isMixed = rows.every((row) => distinct(row.map(isNumber)).length === 2);
  if (!isMixed || distinct(words).length > words.length / 3) return () => [];
  const pairsOf = (row: string[]) => {
    const sorts = [
      "start",
      ...row.map((word) => (isNumber(word) ? "number" : words.includes(word) ? "known" : "new")),
      "end",
    ];
    return sorts.slice(1).map((sort, at) => `${sorts[at]} ${sort}`);
  };
  const seen = new Set(rows.flatMap(pairsOf));
  return (document) =>
    pairsOf(wordsOf(document)).every((pair) => seen.has(pair))
      ? []
      : news(distances.otherKind, "a word that no case has in such a place");
}
