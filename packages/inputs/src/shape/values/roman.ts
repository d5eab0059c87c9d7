// Learns Roman numerals. They need their own field, because most strings of their letters are not valid
// numerals.

import { distinct } from "../../distinct.ts";
import type { Field } from "../form.ts";
import type { Position } from "../samples.ts";
import { choiceOf } from "./choice.ts";

const digits = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"];

const romanOf = (value: number): string =>
  ["M", "CDM", "XLC", "IVX"]
    .map((letters, place) =>
      digits[Math.floor(value / 10 ** (3 - place)) % 10]?.replace(
        /./g,
        (symbol) => letters["abc".indexOf(symbol)] ?? "",
      ),
    )
    .join("");

export function learnRoman(texts: string[], position: Position): Field | undefined {
  if (distinct(texts).length < 3 || !texts.every((text) => /^[IVXLCDM]+$/.test(text)))
    return undefined;
  const all = Array.from({ length: 3999 }, (_, index) => romanOf(index + 1));
  if (!texts.every((text) => all.includes(text))) return undefined;
  const letters = texts.join("");
  const usable = all.filter((numeral) => [...numeral].every((letter) => letters.includes(letter)));
  return {
    ...choiceOf(usable, position),
    bits: 10 + 12 * texts.length,
    pattern: /[IVXLCDM]+/y,
    isChoice: false,
    describe: () => "a Roman numeral",
    edges: () => usable.filter(({ length }) => length <= 2),
    simpler: (text) => usable.filter((numeral) => numeral !== text && text.includes(numeral)),
  };
}
