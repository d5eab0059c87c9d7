// The shapes that one line may have. The first that fits all its samples is taken.
import { either, literal } from "../form.ts";
import type { Learner, LineShape } from "../samples.ts";
import { characters } from "./characters.ts";
import { commands } from "./commands.ts";
import { countedItems, items } from "./items.ts";
import { numberAndText } from "./number-and-text.ts";
import { formulas, oneOutline } from "./outline.ts";
import { prose, sameEnding } from "./prose.ts";
import { record } from "./record.ts";
import { constant, number, numbersOrJunk, roman, word } from "./value.ts";

/** A line that is sometimes empty. */
const optional: LineShape = (samples, position, learn) => {
  const filled = samples.filter(({ text }) => text !== "");
  const form = filled.length < samples.length ? learn(filled, position) : undefined;
  return form && either([form, literal("")], samples.length);
};

const shapes: LineShape[] = [
  constant,
  characters,
  number,
  countedItems,
  optional,
  numbersOrJunk,
  roman,
  sameEnding,
  commands,
  record,
  oneOutline,
  items,
  formulas,
  numberAndText,
  word,
  prose,
];

export const learnLine: Learner = (samples, position) => {
  for (const shape of shapes) {
    const form = shape(samples, position, learnLine);
    if (form) return form;
  }
  return undefined;
};
