// Learns patterns for numbers, texts and constants. A new value is never larger than those in the tests,
// because a wider range found no more bugs. It may be smaller: down to the number 1, or to one character.
import { distinct } from "../distinct.ts";
import { distances, news, newsOfLength, newsOfNumber } from "../news.ts";
import { leastOf, mostOf } from "../shape/samples.ts";
import { learnAlphabet } from "../shape/values/alphabet.ts";
import { drawIn } from "../shape/values/number.ts";
import type { Value } from "./call.ts";
import type { Learn, Pattern } from "./pattern.ts";

const textsOf = (values: Value[]) => values.map(({ text = "" }) => text);

export function oneOf(values: Value[]): Pattern {
  const texts = distinct(textsOf(values));
  const shown = texts
    .slice(0, 12)
    .map((text) => (values[0]?.kind === "text" ? JSON.stringify(text) : text));
  return {
    describe: () =>
      `${texts.length > 1 ? "one of " : ""}${shown.join(", ")}${texts.length > 12 ? ", …" : ""}`,
    newsIn: ({ text = "" }) =>
      texts.includes(text) ? [] : news(distances.otherKind, "a value that no test has"),
    draw: ({ random }) => random.pick(values),
  };
}

export const learnNumbers: Learn = (values, hints) => {
  const [model] = values as [Value];
  const seen = textsOf(values).map(Number);
  if (!textsOf(values).every((text) => /^-?\d{1,15}(\.\d{1,6})?$/.test(text))) return oneOf(values);
  const decimals = mostOf(
    textsOf(values).map((text) => text.split(".")[1]?.replace(/0+$/, "").length ?? 0),
  );
  const [least, high, step] = [leastOf(seen), mostOf(seen), 10 ** -decimals];
  // If all the values are large, as years are, the range is not extended down to 1.
  const low = least <= 0 || least >= 100 ? least : Math.min(least, 1);
  const write = (value: number) =>
    `${Number(value.toFixed(decimals))}${model.kind === "float" && Number.isInteger(Number(value.toFixed(decimals))) ? ".0" : ""}`;
  const edges = [
    0,
    1,
    -1,
    2,
    low,
    high,
    ...hints.numbers.flatMap((hinted) => [hinted - step, hinted, hinted + step]),
  ].filter((candidate) => candidate >= low && candidate <= high);
  return {
    describe: () =>
      `${decimals === 0 ? "a whole number" : "a number"} from ${low} to ${high}${model.kind === "text" ? ", as text" : ""}`,
    newsIn: ({ text }) =>
      Number.isNaN(Number(text)) || text === ""
        ? news(distances.otherKind, "another kind of character")
        : newsOfNumber(Number(text), { least: low, most: high }),
    draw({ random, scale }) {
      const near = random.pick(seen) + step * random.int(-1, 1);
      const value = random.pick([
        random.pick(edges),
        near,
        ...Array.from({ length: 3 }, () => drawIn({ low, high, step, write }, random, scale)),
      ]);
      return { ...model, text: write(Math.max(low, Math.min(high, value))) };
    },
  };
};

/**
 * Reduces each run of digits, or of letters of one case, to a single symbol. Other characters stay as
 * they are.
 */
const outlineOf = (text: string) =>
  `^^${text
    .replace(/[a-z]+/g, "a")
    .replace(/[A-Z]+/g, "A")
    .replace(/\d+/g, "0")}$`;

const triplesOf = (text: string) => {
  const signs = [...outlineOf(text)];
  return signs.slice(2).map((sign, at) => `${signs[at]}${signs[at + 1]}${sign}`);
};

const runs = /[a-z]+|[A-Z]+|\d+|[\s\S]/gu;

export const learnTexts: Learn = (values, hints) => {
  const texts = textsOf(values);
  const words = distinct(texts);
  const isKnown = words.filter((word) => hints.quotes?.(word)).length > words.length / 2;
  if (isKnown || (texts.length >= 6 && words.length <= texts.length / 3)) return oneOf(values);
  if (texts.every((text) => /^(0|[1-9]\d*)$/.test(text))) return learnNumbers(values, hints);

  const lengths = texts.map((text) => [...text].length);
  const longest = mostOf(lengths);
  const isFixed = leastOf(lengths) === longest && (words.length >= 3 || longest === 1);
  const shortest = isFixed ? longest : Math.min(1, leastOf(lengths));
  const { kinds, about } = learnAlphabet(texts);
  const allowed = new Set(kinds.flat());
  const triples = new Set(texts.flatMap(triplesOf));
  const pieces = words.map((word) => word.match(runs) ?? []);
  const longestNumber = mostOf([
    0,
    ...pieces
      .flat()
      .filter((piece) => /\d/.test(piece))
      .map(({ length }) => length),
  ]);
  const hasLeadingZero = texts.some((text) => /(?<!\d)0/.test(text));
  return {
    describe: () =>
      `text of length ${shortest === longest ? longest : `${shortest} to ${longest}`} (${about}), put together as in the tests`,
    newsIn: ({ text = "" }) => {
      const isOddNumber = (text.match(/\d+/g) ?? []).some(
        (digits) => digits.length > longestNumber || (!hasLeadingZero && digits.startsWith("0")),
      );
      const isOdd =
        text !== "" && (isOddNumber || triplesOf(text).some((triple) => !triples.has(triple)));
      return [
        ...newsOfLength([...text].length, { least: shortest, most: longest }, "text"),
        ...([...text].some((character) => !allowed.has(character))
          ? news(distances.otherKind, "another kind of character")
          : isOdd
            ? news(distances.larger, "characters in an order that no test has")
            : []),
      ];
    },
    draw({ random, scale }) {
      // Takes part of a text from the tests, and respells some of its runs, often with only a few
      // different characters.
      const model = random.pick(pieces);
      const start = isFixed || random.chance(0.5) ? 0 : random.int(0, model.length - 1);
      const kept =
        isFixed || random.chance(scale / 2)
          ? model
          : model.slice(start, start + random.int(1, 2 + Math.ceil(scale * model.length)));
      const few = random.chance(0.6)
        ? random.shuffled([...allowed]).slice(0, random.int(2, 6))
        : [];
      const respelt = (piece: string) => {
        const alike = (other: string) => outlineOf(other) === outlineOf(piece);
        const source = few.some(alike) ? few.filter(alike) : [...allowed].filter(alike);
        const length =
          isFixed || !/\w/.test(piece) || random.chance(0.4)
            ? piece.length
            : random.int(1, Math.min(piece.length + 1, 2 + Math.ceil(scale * 8)));
        return source.length > 0
          ? Array.from({ length }, () => random.pick(source)).join("")
          : piece;
      };
      const share = random.pick([0.3, 1]);
      return {
        ...(values[0] as Value),
        text: kept.map((piece) => (random.chance(share) ? respelt(piece) : piece)).join(""),
      };
    },
  };
};
