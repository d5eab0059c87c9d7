// A name is found by its words, however it is written: "Ada Lovelace", "lovelace_ada" or "AdaLovelace".

export interface Word {
  /** In lower case, without accents. */
  plain: string;
  text: string;
  start: number;
  end: number;
}

const word = /\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lu}\p{M}]+(?!\p{Ll})|[\p{L}\p{M}]+|\d+/gu;

const plainOf = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export const wordsIn = (text: string): Word[] =>
  Array.from(text.matchAll(word), ({ 0: found, index }) => ({
    plain: /^[ -~]*$/.test(found) ? found.toLowerCase() : plainOf(found),
    text: found,
    start: index,
    end: index + found.length,
  }));

export const plainWords = (text: string): string[] => wordsIn(text).map(({ plain }) => plain);

export const isCapitalized = ({ text }: Word): boolean => /^\p{Lu}\p{Ll}/u.test(text);
