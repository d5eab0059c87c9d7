// A row of a grid, or any text whose length is given: a list of single characters.

import { escapeRegExp } from "@goldleaf/base";
import { distinct } from "../../distinct.ts";
import { endOfPart } from "../document.ts";
import type { Field } from "../form.ts";
import { isNumber, type LineShape, textsOf, within } from "../samples.ts";
import { learnSize, list } from "../sizes.ts";
import { isClosed, learnAlphabet } from "../values/alphabet.ts";
import { choiceOf } from "../values/choice.ts";

export const characters: LineShape = (samples, position) => {
  const texts = textsOf(samples);
  if (
    texts.some((text) => /^$|[\s\p{Cc}]/u.test(text)) ||
    !texts.some(({ length }) => length > 2)
  ) {
    return undefined;
  }
  const { id } = within(position, "list");
  const size = learnSize(
    samples.map((sample) => ({ ...sample, length: [...sample.text].length })),
    id,
  );
  const isBits = texts.every((text) => /^[01]+$/.test(text)) && distinct(texts).length > 2;
  const isSymbols =
    isClosed(texts) &&
    texts.every((text) => !/[\p{L}\p{N}]{2}/u.test(text.replace(/[A-Zox]/g, ".")));
  // Numbers within a case often have the same length, so they are treated as rows of digits only if a
  // count gives that length.
  const isCounted =
    size.tiedTo !== undefined &&
    (size.tiedTo !== id || isBits || (isClosed(texts) && !texts.every(isNumber))) &&
    size.least !== size.most;
  const isGrid = position.repeats && size.least === size.most && isSymbols && !texts.some(isNumber);
  if (!isCounted && !isBits && !isGrid) return undefined;
  if (isBits && !isCounted && !texts.some((text) => /^0./.test(text))) return undefined;

  const seen = [...texts.join("")];
  const item = choiceOf([...seen, ...learnAlphabet(texts).kinds.flat()], within(position, "item"));
  const [commonest = ""] = distinct(seen).sort((a, b) => timesIn(seen, b) - timesIn(seen, a));
  const character: Field = {
    ...item,
    pattern: new RegExp(`[^\n${endOfPart}${escapeRegExp(position.stops)}][\udc00-\udfff]?`, "y"),
    describe: () => `a character (${learnAlphabet(texts).about})`,
    simpler: (text) => (text === commonest ? [] : [commonest]),
  };
  return list(character, { id, separator: "", size }, samples.length);
};

const timesIn = (all: string[], wanted: string) => all.filter((other) => other === wanted).length;
