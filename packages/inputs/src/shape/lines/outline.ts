// Learns lines that are recognized by their punctuation: "12:30", "3/4", "(1 + 2) * 3".

import { groupBy } from "@goldleaf/base";
import { allLearned, either, literal, sequence } from "../form.ts";
import {
  type Learner,
  type LineShape,
  type Position,
  type Sample,
  textsOf,
  within,
} from "../samples.ts";

/** A minus sign belongs to a number only where it cannot be a dash or a subtraction. */
const values = /((?<![\p{L}\d)])-\d+(?:\.\d+)?|\d+(?:\.\d+(?!\.))?|\p{L}+)/u;

/** Splits a text into alternating punctuation and values. */
const piecesOf = (text: string) => text.split(values);

/** The text with "0" for each number and "a" for each word. */
export const outlineOf = (text: string): string =>
  piecesOf(text)
    .map((piece, index) => (index % 2 === 0 ? piece : /\d/.test(piece) ? "0" : "a"))
    .join("");

/** Numbers or words that are always set in the same punctuation. */
export const oneOutline: LineShape = (samples, position, learn) => {
  const [outline = "", ...others] = new Set(textsOf(samples).map(outlineOf));
  const isWorthIt =
    outline.length > 1 && (outline.includes("0") || (samples.length > 1 && /a.+a/.test(outline)));
  return others.length === 0 && isWorthIt ? byOutline(samples, position, learn) : undefined;
};

/** The grammar of formulas cannot be learned, so only the outlines that occur in the cases are used. */
export const formulas: LineShape = (samples, position, learn) => {
  const alike = [...groupBy(samples, ({ text }) => outlineOf(text))];
  const isFormula = (outline: string) => /[0a].*[-+*/^%]|[-+*/^%].*[0a]/.test(outline);
  const hasWords =
    textsOf(samples).filter((text) => /\p{L}{3}/u.test(text)).length > samples.length / 3;
  const share = alike.filter(([outline]) => isFormula(outline)).length / alike.length;
  if (hasWords || share < 0.6 || alike.length > 40) return undefined;
  const options = allLearned(
    alike.map(([, some], index) => byOutline(some, within(position, index), learn, samples)),
  );
  return options && either(options, samples.length);
};

/** With `pool`, each number may be drawn like any number in those samples. */
function byOutline(samples: Sample[], position: Position, learn: Learner, pool?: Sample[]) {
  const cut = samples.map(({ text }) => piecesOf(text));
  const pooled = pool?.flatMap((sample) =>
    piecesOf(sample.text)
      .filter((piece) => /\d/.test(piece))
      .map((text) => ({ ...sample, text })),
  );
  const parts = (cut[0] ?? []).map((first, index, all) => {
    if (index % 2 === 0) return literal(first);
    const next = all[index + 1] || (/\d/.test(first) ? "" : "0123456789");
    const at = within(position, `piece${index}`, next);
    if (pooled)
      return /\d/.test(first) ? learn(pooled, { ...at, repeats: true }) : letters(index, at);
    return letters(index, at);
  });
  function letters(index: number, at: Position) {
    return learn(
      samples.map((sample, row) => ({ ...sample, text: cut[row]?.[index] ?? "" })),
      at,
    );
  }
  const learned = allLearned(parts);
  return learned && sequence(learned.filter((part) => part.is !== "literal" || part.text !== ""));
}
