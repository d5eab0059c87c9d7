// The kinds of character that some texts are made of.
import { distinct } from "../../distinct.ts";

export interface Alphabet {
  /** The characters, by kind. */
  kinds: string[][];
  about: string;
}

const lower = "abcdefghijklmnopqrstuvwxyz";
const families = new Map([
  ["small letters", lower],
  ["capitals", lower.toUpperCase()],
  ["digits", "0123456789"],
]);

export const anyCharacter: Alphabet = {
  kinds: [...families.values(), " ", ".,!?-'"].map((characters) => [...characters]),
  about: "any characters",
};

/**
 * One letter allows all letters of its case, and one digit allows all digits. Any other character
 * allows only itself.
 */
export function learnAlphabet(texts: string[]): Alphabet {
  const all = [...texts.join("")];
  const seen = distinct(all).sort();
  const quoted = (characters: string[]) => JSON.stringify(characters.join(""));
  if (isClosed(texts)) return { kinds: [seen], about: `the characters ${quoted(seen)}` };

  const used = [...families].filter(([, family]) =>
    seen.some((character) => family.includes(character)),
  );
  const others = seen.filter((character) => !used.some(([, family]) => family.includes(character)));
  const isHex = /^[\da-f]+$/i.test(all.join("")) && texts.some((text) => /\d\D|\D\d/.test(text));
  const kinds = used.map(([, family]) =>
    [...family].filter((character) => !isHex || /[\da-f]/i.test(character)),
  );
  if (isHex) return { kinds, about: "hexadecimal digits" };
  if (others.length === 0) return { kinds, about: used.map(([name]) => name).join(", ") };
  return {
    kinds: [...kinds, others],
    about: [...used.map(([name]) => name), quoted(others)].join(", "),
  };
}

/**
 * Whether a few characters recur so often that they must be the whole alphabet, as in DNA or Roman
 * numerals.
 */
export function isClosed(texts: string[]): boolean {
  const all = distinct(texts).join("");
  const kinds = distinct(all).length;
  return kinds <= 8 && all.length >= 3 * kinds;
}
