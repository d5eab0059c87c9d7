// Free text: words with single spaces between them, or any characters if the cases have other spacing.

import { distinct } from "../../distinct.ts";
import { betweenArgs } from "../document.ts";
import { literal, sequence } from "../form.ts";
import { type LineShape, textsOf, within } from "../samples.ts";
import { learnSize, list } from "../sizes.ts";
import { areKeywords, choiceOf } from "../values/choice.ts";
import { learnWord } from "../values/word.ts";
import { isJumble } from "./value.ts";

/** A program may read up to the full stop, so new texts must have exactly one, at the end. */
export const sameEnding: LineShape = (samples, position, learn) => {
  const end = samples[0]?.text.match(/[.!?;#$]$/)?.[0];
  if (!end || !samples.every(({ text }) => text.indexOf(end) === Math.max(1, text.length - 1)))
    return undefined;
  const rest = samples.map((sample) => ({ ...sample, text: sample.text.slice(0, -1).trimEnd() }));
  const gaps = distinct(samples.map(({ text }) => text.match(/ *.$/)?.[0]));
  const form =
    gaps.length === 1 ? learn(rest, { ...position, stops: position.stops + end }) : undefined;
  return form && sequence([form, literal(gaps[0] as string)]);
};

export const prose: LineShape = (samples, position) => {
  const texts = textsOf(samples);
  if (
    isJumble(texts, position) ||
    texts.some((text) => text === "" || text.includes(betweenArgs))
  ) {
    return undefined;
  }
  if (areKeywords(texts, position)) return choiceOf(texts, position);
  if (texts.some((text) => /^ | $| {2}|\t/.test(text))) return learnWord(texts, position);
  const words = texts.map((text) => text.split(" "));
  const { id } = within(position, "list");
  const size = learnSize(
    samples.map((sample, index) => ({ ...sample, length: words[index]?.length ?? 0 })),
    id,
  );
  const item = learnWord(words.flat(), within(position, "item", " "));
  return list(item, { id, separator: " ", size }, samples.length);
};
