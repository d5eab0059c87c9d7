// Learns a word or a free text. New values keep the samples' kinds of character and greatest length.

import { escapeRegExp } from "@goldleaf/base";
import { distinct } from "../../distinct.ts";
import type { Random } from "../../random.ts";
import { endOfPart } from "../document.ts";
import { type Field, remembered } from "../form.ts";
import { leastOf, mostOf, type Position } from "../samples.ts";
import { type Alphabet, anyCharacter, learnAlphabet } from "./alphabet.ts";

export function learnWord(texts: string[], { id, stops }: Position): Field {
  const words = texts.map((text) => [...text]);
  const lengths = words.map(({ length }) => length);
  const longest = mostOf(lengths);
  const isFixed = leastOf(lengths) === longest && distinct(texts).length >= 3;
  const shortest = isFixed ? longest : 1;
  const alphabetAt = alphabetsByPlace(words, isFixed);
  const allows = (character: string, at: number) =>
    alphabetAt(at).kinds.some((kind) => kind.includes(character));
  const accepts = (text: string) => {
    const characters = [...text];
    return (
      characters.length >= shortest && characters.length <= longest && characters.every(allows)
    );
  };
  const spell = (length: number, pick: (alphabet: Alphabet, at: number) => string | undefined) =>
    Array.from({ length }, (_, at) => pick(alphabetAt(at), at)).join("");
  const anyAt = (random: Random, at: number) => random.pick(random.pick(alphabetAt(at).kinds));
  const rest = alphabetAt(1);

  return {
    is: "field",
    id,
    bits: 14 + lengths.reduce((sum, n) => sum + 3 + n * Math.log2(rest.kinds.flat().length + 1), 0),
    pattern: new RegExp(`[^\n${endOfPart}${escapeRegExp(stops)}]+`, "y"),
    describe() {
      const size = shortest === longest ? `${longest}` : `1 to ${longest}`;
      const places = isFixed ? Array.from({ length: longest }, (_, at) => at) : [0, 1];
      const kinds = places
        .map((at) => alphabetAt(at).about)
        .filter((about, at, all) => about !== all[at - 1]);
      return `text of length ${size} (${kinds.join("; then ")})`;
    },
    accepts,
    lengths: { shortest, longest },
    edges: remembered((wide) => {
      const ends = rest.kinds.flatMap((kind) => [kind[0], kind.at(-1)]);
      const filled = (length: number) =>
        ends.map((end) =>
          spell(length, (own) => (own.kinds.flat().includes(end ?? "") ? end : own.kinds[0]?.[0])),
        );
      // These texts go through the alphabet in order, so that as many characters as possible are tried.
      const all = rest.kinds.flat();
      const tour = Array.from({ length: Math.min(12, Math.ceil(all.length / longest)) }, (_, n) =>
        spell(longest, (own, at) =>
          own === rest ? all[(n * longest + at) % all.length] : own.kinds[0]?.[0],
        ),
      );
      const mirrored = (text: string) => [...text].reverse().join("");
      const start = tour[0]?.slice(0, 2) ?? "";
      const [short, long] = [filled(shortest), filled(longest)];
      const made = [
        short[0],
        long[0],
        ...tour,
        ...short,
        ...filled(2),
        start + mirrored(start),
        ...long,
      ];
      const beyond = [
        "",
        "A",
        "0",
        "a b",
        "a  b",
        " a",
        ...filled(longest + 1),
        ...filled(4 * longest),
      ];
      return distinct([
        ...made.filter((candidate) => candidate !== undefined).filter(accepts),
        ...(wide ? beyond : []),
      ]);
    }),
    draw(random, scale, wide) {
      if (!wide && random.chance(0.2)) return random.pick(texts);
      const most = Math.ceil((wide ? 3 : 1) * longest * Math.min(1, 0.3 + scale));
      const length = random.int(shortest, most);
      if (wide)
        return spell(length, (own) =>
          random.pick(random.pick((random.chance(0.8) ? own : anyCharacter).kinds)),
        );
      // Using few characters produces runs and repeats. Using the characters of the cases gives more
      // realistic words.
      const few = Array.from({ length: random.int(1, 3) }, () => anyAt(random, 1));
      const source = random.pick([few, random.pick(words), random.pick(rest.kinds), []]);
      const word = spell(length, (_, at) => {
        const sampleWord = random.pick(source);
        return sampleWord !== undefined && allows(sampleWord, at) ? sampleWord : anyAt(random, at);
      });
      const characters = [...word];
      const mirror = characters
        .map((character, at) => characters[Math.min(at, length - 1 - at)] ?? character)
        .join("");
      return random.chance(0.15) && accepts(mirror) ? mirror : word;
    },
    nudge(text, random) {
      const characters = [...text];
      const at = random.int(0, characters.length - 1);
      const own = characters[at] ?? "";
      const flipped = own === own.toLowerCase() ? own.toUpperCase() : own.toLowerCase();
      const changes = [
        [],
        [own, own],
        [flipped],
        [anyAt(random, at)],
        [own, anyAt(random, at + 1)],
      ];
      return characters.toSpliced(at, 1, ...random.pick(changes)).join("");
    },
    simpler(text) {
      const characters = [...text];
      const shorter: string[] = [];
      for (let size = characters.length - 1; size > 0; size >>= 1) {
        for (let at = 0; at < characters.length && shorter.length < 60; at += size) {
          shorter.push(characters.toSpliced(at, size).join(""));
        }
      }
      const plainest = (at: number) => alphabetAt(at).kinds[0]?.[0] ?? "";
      const plainer =
        characters.length > 6
          ? []
          : characters.map((_, at) => characters.with(at, plainest(at)).join(""));
      return distinct([plainest(0), ...shorter, ...plainer]).filter(
        (candidate) => candidate !== text && candidate !== "",
      );
    },
  };
}

/**
 * Learns an alphabet for each position. A code such as "e4" has a different one at each position, and a
 * name such as "Ann" only at its first.
 */
function alphabetsByPlace(words: string[][], isFixed: boolean): (at: number) => Alphabet {
  const texts = words.map((word) => word.join(""));
  const whole = learnAlphabet(texts);
  const slice = (from: number, to?: number) => words.map((word) => word.slice(from, to).join(""));
  if (isFixed && whole.kinds.length > 1) {
    const places = (words[0] ?? []).map((_, at) => learnAlphabet(slice(at, at + 1)));
    return (at) => places[at] ?? whole;
  }
  if (texts.every((text) => /^[A-Z][a-z]+$/.test(text))) {
    const [first, rest] = [learnAlphabet(["A"]), learnAlphabet(["a"])];
    return (at) => (at === 0 ? first : rest);
  }
  return () => whole;
}
