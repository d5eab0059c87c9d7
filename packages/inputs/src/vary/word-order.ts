// A shape may take "up 3 down 2" for free text. The words of the cases still show what comes after what.

import { distinct } from "../distinct.ts";
import { distances, type News, news } from "../news.ts";
import { wordsOf } from "../shape/rules/leading-count.ts";
import { isNumber } from "../shape/samples.ts";

/** It finds nothing unless every case mixes numbers with a few words that come again and again. */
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
