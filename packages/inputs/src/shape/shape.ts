// What a set of inputs has in common: a form, and the rules that hold within it.

import { distinct } from "../distinct.ts";
import type { Input } from "../input.ts";
import {
  betweenArgs,
  documentOf,
  endOfPart,
  inputWriter,
  layoutKey,
  partsOfInput,
} from "./document.ts";
import { edited } from "./edit.ts";
import { allLearned, type Form, fieldsIn, listsIn, literal, sequence } from "./form.ts";
import type { Hints } from "./hints.ts";
import { learnLayout } from "./layouts/search.ts";
import { learnLine } from "./lines/line.ts";
import { type Reading, read } from "./read.ts";
import { connected } from "./rules/connected.ts";
import { dates } from "./rules/dates.ts";
import { grid } from "./rules/grid.ts";
import { leadingCount } from "./rules/leading-count.ts";
import { lengthsOfText } from "./rules/length-of-text.ts";
import { neverEmpty } from "./rules/never-empty.ts";
import { noRepeats } from "./rules/no-repeats.ts";
import { orders } from "./rules/order.ts";
import type { Rule } from "./rules/rule.ts";
import { scriptEnds } from "./rules/script-ends.ts";
import { sorted } from "./rules/sorted.ts";
import { balancedBrackets, lineLength } from "./rules/text.ts";
import { isNumber } from "./samples.ts";

/** Repairs are made in this order. */
const ruleFinders = [
  orders,
  dates,
  noRepeats,
  connected,
  sorted,
  neverEmpty,
  scriptEnds,
  grid,
  lineLength,
  balancedBrackets,
  lengthsOfText,
  leadingCount,
];

export class Shape {
  /** The form of the arguments, of each file and of stdin. */
  readonly parts: Form[];
  readonly form: Form;
  readonly rules: Rule[] = [];
  /** The inputs that the shape was learned from. */
  readonly samples: Reading[] = [];
  /** One of those inputs, whose file names the new ones take. */
  readonly example: Input;
  readonly #write;

  private constructor(parts: Form[], inputs: Input[]) {
    this.parts = parts;
    this.form = sequence(parts.flatMap((part) => [part, literal(endOfPart)]));
    this.example = inputs[0] as Input;
    this.#write = inputWriter(inputs);
  }

  /** The inputs must be text, and have one `layoutKey`. Undefined if they fit no shape. */
  static learn(inputs: Input[], hints: Hints): Shape | undefined {
    const written = inputs.map((input) => partsOfInput(input) as string[]);
    const columns = (written[0] ?? []).map((_, index) =>
      written.map((parts) => parts[index] as string),
    );
    const learned = allLearned(columns.map((texts, index) => learnPart(texts, index, hints)));
    if (learned === undefined) return undefined;
    const shape = new Shape(
      learned.map(({ form }) => form),
      inputs,
    );
    if (listsIn(shape.form).some(({ size }) => size.isTangled)) return undefined;
    fitCountsToLists(shape.form);

    const documents = inputs.map((_, row) =>
      documentOf(learned.map(({ texts }) => texts[row] as string)),
    );
    const samples = allLearned(documents.map((document) => shape.read(document)));
    if (!samples?.every((sample) => shape.#isWellFormed(sample))) return undefined;
    shape.samples.push(...samples.sort((a, b) => a.root.text.length - b.root.text.length));
    const study = { form: shape.form, readings: samples, hints, rules: shape.rules };
    for (const find of ruleFinders) shape.rules.push(...find(study));
    return shape;
  }

  read(document: string): Reading | undefined {
    return read(this.form, document);
  }

  readInput(input: Input): Reading | undefined {
    const parts = layoutKey(input) === layoutKey(this.example) ? partsOfInput(input) : undefined;
    return parts && (this.read(documentOf(parts)) ?? this.read(documentOf(parts.map(onOneLine))));
  }

  inputOf(document: string, like = this.example): Input {
    return this.#write(document, like);
  }

  /** Whether the reading has everything that the samples have in common. */
  accepts(reading: Reading | undefined): boolean {
    if (reading === undefined || !this.#isWellFormed(reading)) return false;
    const fits = reading.lists.every(
      ({ form: { size }, children: { length } }) => length >= size.least && length <= size.most,
    );
    return (
      fits &&
      reading.values.every(({ form, text }) => form.accepts(text)) &&
      this.rules.every((rule) => rule.holds(reading))
    );
  }

  /** Edits the document so that it keeps the rules, as far as the rules know how to repair it. */
  repaired(document: string, isKept = (_: Rule): unknown => true): string {
    return this.rules.filter(isKept).reduce((text, rule) => {
      const reading = rule.repair && this.read(text);
      return reading && rule.repair && !rule.holds(reading)
        ? edited(reading, rule.repair(reading))
        : text;
    }, document);
  }

  /** Whether each count and length in the reading matches the thing that it counts. */
  isConsistent(reading: Reading): boolean {
    return (
      this.#isWellFormed(reading) &&
      this.rules.every((rule) => !rule.isLayout || rule.holds(reading))
    );
  }

  #isWellFormed({ ties }: Reading): boolean {
    return ties.every(({ count, lists }) => {
      const counts = lists.map(({ children, form }) => children.length - form.size.offset);
      return distinct(count ? [Number(count.text), ...counts] : counts).length === 1;
    });
  }
}

/** Part 0 is the arguments. `texts` come back as the form reads them. */
function learnPart(texts: string[], index: number, hints: Hints) {
  const position = { id: `${index}`, stops: "", repeats: false, hints };
  if (index === 0) {
    const samples = texts.map((text, source) => ({
      text: text.slice(0, -1),
      source,
      sizes: new Map(),
    }));
    const form = learnLine(samples, { ...position, stops: betweenArgs });
    return form && { form: sequence([form, literal("\n")]), texts };
  }
  const form = learnLayout(texts, position);
  // If the cases spread their numbers over lines in different ways, the line breaks have no meaning.
  const flat = texts.map(onOneLine);
  const isLoose = flat.some((text, row) => text !== texts[row]) && flat.every(isNumbers);
  const oneLine = isLoose && (!form || isRagged(form)) ? learnLayout(flat, position) : undefined;
  if (oneLine && !isRagged(oneLine)) return { form: oneLine, texts: flat };
  const isSame = distinct(texts).length === 1;
  return form ? { form, texts } : isSame ? { form: literal(texts[0] as string), texts } : undefined;
}

const isNumbers = (text: string) => text.trim().split(/\s+/).every(isNumber);

const onOneLine = (text: string) =>
  isNumbers(text) ? `${text.trim().split(/\s+/).join(" ")}\n` : text;

/** Whether the form has a list whose length varies and is not given by any count. */
const isRagged = (form: Form) =>
  listsIn(form).some(({ size }) => size.tiedTo === undefined && size.least !== size.most);

/** Gives each count the range that its lists allow. A counted list need not keep a fixed length. */
function fitCountsToLists(form: Form): void {
  for (const { id, range } of fieldsIn(form)) {
    const sizes = listsIn(form).flatMap(({ size }) => (size.tiedTo === id ? size : []));
    if (range === undefined || sizes.length === 0) continue;
    // A list may shrink to one item, unless its count would then be a zero that no case has.
    for (const size of sizes)
      size.least = Math.max(Math.min(size.least, 1), Math.min(range.low, 1) + size.offset);
    range.low = Math.max(...sizes.map(({ least, offset }) => least - offset));
    range.high = Math.min(...sizes.map(({ most, offset }) => most - offset));
  }
}
