// Makes the smallest possible changes to each case. They edit the text directly, because a shape
// learned from a few cases has many rules that hold only by chance.

import { digest, groupBy } from "@goldleaf/base";
import { distinct } from "../distinct.ts";
import type { Input } from "../input.ts";
import {
  atPlace,
  distanceOf,
  distances,
  type News,
  news,
  newsOfLength,
  newsOfNumber,
} from "../news.ts";
import { documentOf, endOfPart, inputWriter, layoutKey, partsOfInput } from "../shape/document.ts";
import { listsIn } from "../shape/form.ts";
import { type Hints, roomAbove } from "../shape/hints.ts";
import { inputSize, isLearnable } from "../shape/learn.ts";
import { widthOfCountedItems, wordsOf } from "../shape/rules/leading-count.ts";
import { isNumber, leastOf, mostOf } from "../shape/samples.ts";
import type { Shape } from "../shape/shape.ts";
import { newsFinder } from "./what-is-new.ts";

export interface NewInput {
  input: Input;
  news: News[];
}

interface Changed {
  document: string;
  news: News[];
}

/** Only the `maxCases` smallest cases are changed, each in its first `maxWords` words and its last two. */
const maxCases = 6;
const maxWords = 5;

const word = /[^\s\p{Cc}]+/gu;

/**
 * Makes up to `count` changed inputs. Each kind of news gets one before any kind gets a second, and the
 * nearest come first.
 */
export function leastChanges(
  given: Input[],
  shapes: Shape[],
  hints: Hints,
  count: number,
): NewInput[] {
  const cases = given.filter(isLearnable).sort((a, b) => inputSize(a) - inputSize(b));
  const made = [...groupBy(cases, layoutKey)].flatMap(([key, alike]) =>
    changesOf(
      alike,
      shapes.find(({ example }) => layoutKey(example) === key),
      hints,
    ),
  );
  const known = new Set(given.map((input) => digest(input)));
  const fresh = made.filter(({ input }) => !known.has(digest(input)) && known.add(digest(input)));
  return [...groupBy(fresh, ({ news }) => news.map(({ kind }) => kind).join()).values()]
    .flatMap((alike) =>
      alike.map((item, turn) => ({ item, rank: distanceOf(item.news) + turn / 2 })),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ item }) => item);
}

function changesOf(cases: Input[], shape: Shape | undefined, hints: Hints): NewInput[] {
  const documents = cases.map((input) => documentOf(partsOfInput(input) as string[]));
  const [write, newsIn] = [inputWriter(cases), shape && newsFinder(shape, hints)];
  const lists = (shape ? listsIn(shape.form) : []).filter(({ size }) => size.least !== size.most);
  const width = widthOfCountedItems(documents);
  const asInput = (document: string, at: number) => write(document, cases[at] as Input);
  // A shape knows which numbers are counts, and refuses an input in which one was changed.
  const judged = (changes: Changed[], at: number) =>
    changes.flatMap(({ document, news }) => {
      const input = asInput(document, at);
      const found = newsIn ? newsIn(input) : news;
      return found ? { input, news: found } : [];
    });
  const ofSmallest = documents.slice(0, maxCases).flatMap((document, at) => {
    const shortened = width
      ? withFewerItems(document, width, documents)
      : lists.some(({ size }) => size.tiedTo !== undefined)
        ? []
        : withFewerWords(document, documents, lists.length > 0 ? 2 : 1);
    return [
      ...shortened.map((changed) => ({ input: asInput(changed.document, at), news: changed.news })),
      ...judged(withOtherValues(document, documents, shape !== undefined), at),
    ];
  });
  return [
    ...judged(withLongerText(documents.at(-1) as string, hints), documents.length - 1),
    ...ofSmallest,
  ];
}

/** Lengthens the longest line of text by one character, and also to the size of the solution's buffer. */
function withLongerText(document: string, hints: Hints): Changed[] {
  const lines = [...document.matchAll(/\P{Cc}*[^\s\d\p{Cc}]/gu)].filter(({ 0: line, index }) =>
    /\p{Cc}/u.test(document[index + line.length] ?? ""),
  );
  const [longest] = lines.sort((a, b) => b[0].length - a[0].length);
  if (longest === undefined) return [];
  const [line, end] = [longest[0], longest.index + longest[0].length];
  const limit = roomAbove(line.length, hints);
  const lengths = distinct([limit, line.length + 1]).filter((length) => length > line.length);
  const fillers = distinct([[...line].at(-1), [...line.trim()][0]]) as string[];
  return lengths.flatMap((length) =>
    fillers.map((filler) => ({
      document: document.slice(0, end) + filler.repeat(length - line.length) + document.slice(end),
      news: newsOfLength(length, { least: 0, most: line.length, limit }, "line"),
    })),
  );
}

function* wordsAround(document: string) {
  const all = [...document.matchAll(word)];
  for (const [at, match] of all.entries())
    if (at < maxWords || at >= all.length - 2) yield { at, text: match[0], index: match.index };
}

/**
 * Replaces values with zero, one, a step up or down, the opposite sign, a neighbour's value, or the
 * shortest words.
 */
function withOtherValues(document: string, documents: string[], isChecked: boolean): Changed[] {
  const words = wordsOf(document);
  const seen = documents.flatMap(wordsOf).filter(isNumber).map(Number);
  const bounds = { least: leastOf(seen), most: mostOf(seen) };
  const hasSizes = distinct(documents.map((other) => wordsOf(other).length)).length > 1;
  const mayBeCount = (text: string, at: number) =>
    hasSizes && /^\d+$/.test(text) && Number(text) < words.length - at && (at < 2 || !isChecked);
  const newsOf = (text: string) =>
    isNumber(text) ? newsOfNumber(Number(text), bounds) : news(distances.smaller, "a shorter word");

  const single = [...wordsAround(document)].flatMap(({ at, text, index }) => {
    if (!isChecked && mayBeCount(text, at)) return [];
    const value = Number(text);
    const decimals = text.split(".")[1]?.length ?? 0;
    const neighbours = [words[at - 1], words[at + 1]].filter(
      (other) => other !== undefined && isNumber(other),
    );
    const others = isNumber(text)
      ? [
          ...[0, 1, value + 1, value - 1, -value].map((other) => (other + 0).toFixed(decimals)),
          ...neighbours,
        ]
      : [1, 2].map((length) => [...text].slice(0, length).join(""));
    return distinct(others as string[]).map((other) => ({
      document: document.slice(0, index) + other + document.slice(index + text.length),
      news: atPlace(newsOf(other), `${at}`),
    }));
  });
  const uniform = ["0", "1", words.findLast(isNumber) ?? "1"].map((value) => {
    let at = 0;
    const replace = (text: string) => (mayBeCount(text, at++) || !isNumber(text) ? text : value);
    return {
      document: document.replace(word, replace),
      news: [...newsOf(value), ...news(distances.tie, "two equal numbers")],
    };
  });
  return [...uniform, ...single];
}

/** Cuts the document off after the word at index `last`, keeping the marks that end its parts. */
function upTo(document: string, last: number): string {
  const { 0: text = "", index = 0 } = [...document.matchAll(word)][last] ?? {};
  const ends = [...document.slice(index)].filter((character) => character === endOfPart).join("");
  return `${document.slice(0, index)}${text}\n${ends}`;
}

/** Shortens a counted list to one item, and to two. */
function withFewerItems(document: string, width: number, documents: string[]): Changed[] {
  const counts = documents.map((other) => Number(wordsOf(other)[0]));
  const bounds = { least: leastOf(counts.filter((count) => count > 0)), most: mostOf(counts) };
  return [1, 2]
    .filter((count) => count < Number(wordsOf(document)[0]))
    .map((count) => ({
      document: upTo(document, count * width).replace(/\d+/, `${count}`),
      news: newsOfLength(count, bounds, "list"),
    }));
}

/**
 * If the cases have 3, 5 and 9 words, they grow by two at a time, so one word may be legal too. If a
 * list in the shape already explains growth by one word at a time, `leastStep` is 2.
 */
function withFewerWords(document: string, documents: string[], leastStep: number): Changed[] {
  const lengths = documents.map((other) => wordsOf(other).length);
  const least = leastOf(lengths);
  const step = lengths.reduce((divisor, length) => commonDivisor(divisor, length - least), 0);
  if (step < leastStep || distinct(lengths).length < 3) return [];
  const shorter = distinct([least - step, least % step || step]).filter(
    (length) => length > 0 && length < least,
  );
  return shorter.map((length) => ({
    document: upTo(document, length - 1),
    news: news(distances.zero, "fewer words", `fewer words than the ${least} of the shortest case`),
  }));
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));
