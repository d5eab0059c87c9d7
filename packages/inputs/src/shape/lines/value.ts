// A line, or a cell, that holds one value.

import { distinct } from "../../distinct.ts";
import { either, literal } from "../form.ts";
import { isNumber, type LineShape, type Position, textsOf, within } from "../samples.ts";
import { areKeywords, choiceOf } from "../values/choice.ts";
import { learnNumber } from "../values/number.ts";
import { learnRoman } from "../values/roman.ts";
import { learnWord } from "../values/word.ts";

export const constant: LineShape = (samples, position) => {
  const [text = "", ...others] = distinct(textsOf(samples));
  if (others.length > 0 || text.split(/[\s,\p{Cc}]+/u).some(isNumber)) return undefined;
  const isData = samples.length === 1 && position.hints.quotes && !areKeywords([text], position);
  return isData && /^[\p{L} ]+$/u.test(text) ? undefined : literal(text);
};

export const number: LineShape = (samples, position) => learnNumber(textsOf(samples), position);

export const word: LineShape = (samples, position) => {
  const texts = textsOf(samples);
  if (texts.some((text) => text === "" || /[\s\p{Cc}]/u.test(text))) return undefined;
  if (areKeywords(texts, position) && !isDialogue(texts)) return choiceOf(texts, position);
  return isJumble(texts, position) ? undefined : learnWord(texts, position);
};

/**
 * Detects a layout that was not understood: lines of numbers among lines of words, or a few recurring
 * answers among free text. Treating all of them as text would produce nonsense.
 */
export function isJumble(texts: string[], { repeats, stops }: Position): boolean {
  if (!repeats || stops !== "") return false;
  const numeric = texts.filter((text) => text.split(" ").every(isNumber)).length;
  return (numeric > texts.length / 5 && numeric < texts.length) || isDialogue(texts);
}

/**
 * Detects yes and no among other lines. The next line of such an input depends on what the program
 * asked.
 */
export function isDialogue(texts: string[]): boolean {
  const answers = texts.filter((text) => /^(y|n|yes|no)$/i.test(text)).length;
  return answers > Math.max(2, texts.length / 6) && answers < texts.length;
}

/**
 * Numbers, except in a few cases that test the program on junk. Only that exact junk is known to be a
 * fair input.
 */
export const numbersOrJunk: LineShape = (samples, position, learn) => {
  const isNumeric = (text: string) => text.split(/[ ,\p{Cc}]+/u).every(isNumber);
  const junk = textsOf(samples).filter((text) => !isNumeric(text));
  if (position.repeats || junk.length === 0 || junk.length > samples.length / 3) return undefined;
  const form = learn(
    samples.filter(({ text }) => isNumeric(text)),
    position,
  );
  return form && either([form, choiceOf(junk, within(position, "junk"))], samples.length);
};

export const roman: LineShape = (samples, position) => learnRoman(textsOf(samples), position);
