// One of a few fixed words, such as a command, a unit or a suit.

import { escapeRegExp } from "@goldleaf/base";
import { distinct } from "../../distinct.ts";
import type { Field } from "../form.ts";
import type { Position } from "../samples.ts";

const maxChoices = 24;

/** Whether these are words that the program knows, and not data that could be any word. */
export function areKeywords(texts: string[], { hints, repeats }: Position): boolean {
  const words = distinct(texts);
  if (words.length > maxChoices || words.includes("")) return false;
  const isSymbol = (word: string) => /^[^\p{L}\p{N}\s]{1,2}$|^--?[a-z][\w-]*$|\p{Cc}/u.test(word);
  const known = words.filter((word) => isSymbol(word) || hints.quotes?.(word)).length;
  // The last command is often the solution's `else`, and so is never quoted.
  if (known >= Math.max(1, words.length - 1, words.length / 2)) return true;
  // Data seldom recurs at the same place in different cases, so words that do are keywords.
  if (!repeats && texts.length >= 1.5 * words.length) return true;
  if (hints.quotes && known === 0) return texts.length >= 2.5 * words.length;
  return texts.length >= 2 * words.length || words.every((word) => word.length === 1);
}

export function choiceOf(texts: string[], { id }: Position): Field {
  const words = distinct(texts);
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  return {
    is: "field",
    id,
    bits: 6 + 5 * words.join(" ").length + texts.length * Math.log2(words.length),
    pattern: new RegExp(longestFirst.map(escapeRegExp).join("|"), "y"),
    isChoice: true,
    describe: () => `one of ${words.map((word) => JSON.stringify(word)).join(", ")}`,
    accepts: (text) => words.includes(text),
    edges: () => words,
    draw: (random) => random.pick(random.chance(0.5) ? words : texts),
    nudge: (_, random) => random.pick(words),
    simpler: () => [],
  };
}
