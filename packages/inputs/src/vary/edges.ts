// The inputs that a careful tester would try first.

import { distinct } from "../distinct.ts";
import type { Random } from "../random.ts";
import { edited, freeValues } from "../shape/edit.ts";
import { type Field, fieldsIn, formsIn, listsIn, type Range, sizeIdsIn } from "../shape/form.ts";
import type { Reading } from "../shape/read.ts";
import type { Shape } from "../shape/shape.ts";
import { draw, type Style } from "./draw.ts";
import { randomStyle } from "./styles.ts";

export type EdgeFinder = (shape: Shape, random: Random, wide: boolean) => Iterable<string>;

/** The first size of a document, and all its others. */
type Sizes = [number, number];

const most = Number.POSITIVE_INFINITY;

const sized = (random: Random, [first, others]: Sizes): Style => ({
  ...randomStyle(random, 0.3, false),
  size: (_, high, nth) => Math.min(high, nth === 0 ? first : others),
});

const clamped = ({ low, high, write }: Range, value: number) =>
  write(Math.max(low, Math.min(high, value)));

/** The value for a document's `nth` place. */
const fills: ((range: Range, nth: number) => number)[] = [
  () => 0,
  (_, nth) => -1 - ((nth * 2) % 5),
  ({ low }, nth) => Math.max(low, 1) + nth,
  ({ low, high }, nth) => Math.min(high, Math.max(low, 1) + 20) - nth,
  ({ high }) => high,
  ({ low }) => Math.max(low, 1) + 1,
  ({ low }) => low,
];

/** The shortest, the longest and the most lopsided lists, filled with the plainest values. */
export const extremeSizes: EdgeFinder = function* (shape, random, wide) {
  const all: Sizes[] = [
    [0, 0],
    [1, 1],
    [2, 2],
    [1, 3],
    [3, 1],
    [3, 3],
    [most, most],
    [4, 2],
    [1, most],
    [most, 1],
  ];
  for (const [index, fill] of [undefined, ...fills].entries()) {
    for (const sizes of index === 0 ? all : all.filter(([a, b]) => a === b)) {
      const style = sized(random, sizes);
      const value: Style["value"] = (field, range, earlier) => {
        if (fill === undefined) return style.value(field, range, earlier);
        const edges = field.edges(false);
        return range
          ? clamped(range, fill(range, earlier.length))
          : (edges[(index - 1) % edges.length] ?? "");
      };
      yield draw(shape, { ...style, value }, wide && index === 0);
    }
  }
};

/**
 * Sets every number to the same edge value. Their mean is then at that edge too, and any two records
 * tie.
 */
export const uniformValues: EdgeFinder = function* (shape, random) {
  const sizeIds = sizeIdsIn(shape.form);
  const numbers = fieldsIn(shape.form).filter(({ id, range }) => range && !sizeIds.has(id));
  for (const edge of numbers.at(-1)?.edges(false).slice(0, 16) ?? []) {
    const style = sized(random, [2, 2]);
    const value: Style["value"] = (field, range, earlier) =>
      range ? clamped(range, Number(edge)) : style.value(field, range, earlier);
    yield draw(shape, { ...style, value });
  }
};

/** Every way in which two, three or four numbers can be ordered, ties included. */
export const tiePatterns: EdgeFinder = function* (shape, random) {
  const bases = (
    [
      [1, 2],
      [2, 2],
      [1, 3],
      [3, 1],
      [3, 3],
      [2, 1],
    ] as Sizes[]
  ).flatMap((sizes) => shape.read(draw(shape, sized(random, sizes))) ?? []);
  const numbersIn = (base: Reading) => freeValues(base).filter(({ form }) => form.range);
  for (const count of [2, 3, 4]) {
    const base = bases.find((reading) => numbersIn(reading).length === count);
    if (base === undefined) continue;
    const numbers = numbersIn(base);
    const start = Math.max(0, ...numbers.map(({ form }) => form.range?.low ?? 0));
    for (const ranks of random.shuffled(rankings(count))) {
      const texts = numbers.map(
        (node, at) => [node, node.form.range?.write(start + (ranks[at] ?? 0)) ?? ""] as const,
      );
      yield edited(base, new Map(texts));
    }
  }
};

function rankings(count: number): number[][] {
  const all = Array.from({ length: count ** count }, (_, code) =>
    Array.from({ length: count }, (_, at) => Math.floor(code / count ** at) % count),
  );
  return all.filter((ranks) => distinct(ranks).length === Math.max(...ranks) + 1);
}

/** Sets each value in turn to each of its edge values. */
export const valueEdges: EdgeFinder = function* (shape, random, wide) {
  const sizeIds = sizeIdsIn(shape.form);
  const fields = fieldsIn(shape.form).filter(({ id }) => !sizeIds.has(id));
  const edges = new Map(fields.map((field) => [field, field.edges(wide)]));
  const withValue = (field: Field, text: string) => {
    // Within a list, the value has neighbours half of the time.
    const drawn = () =>
      shape.read(
        shape.repaired(
          draw(
            shape,
            sized(
              random,
              random.pick<Sizes>([
                [1, 1],
                [3, 2],
              ]),
            ),
          ),
        ),
      );
    for (const base of [drawn(), drawn(), drawn(), ...shape.samples.slice(0, 8)]) {
      const node = base && random.pick(base.values.filter(({ form }) => form === field));
      const document = base && node && shape.repaired(edited(base, new Map([[node, text]])));
      if (document && (shape.accepts(shape.read(document)) || (wide && !field.accepts(text))))
        return [document];
    }
    return [];
  };
  for (let round = 0; round < 60; round++) {
    for (const [field, texts] of edges) {
      const text = texts[round];
      if (text !== undefined) yield* withValue(field, text);
    }
  }
};

/** Each command alone, and each two or three in a row, on the same value and on different ones. */
export const shortScripts: EdgeFinder = function* (shape, random) {
  const choices = listsIn(shape.form)
    .flatMap(({ item }) => formsIn(item))
    .find((form) => form.is === "either");
  if (choices === undefined) return;
  const { options } = choices;
  const pairs = options.flatMap((first) => options.map((second) => [first, second]));
  const triples = pairs.flatMap((pair) => options.map((third) => [...pair, third]));
  for (const script of [
    ...options.map((option) => [option]),
    ...pairs,
    ...random.shuffled(triples.slice(0, 500)),
  ]) {
    const style = sized(random, [script.length, script.length]);
    const isSame = random.chance(0.7);
    yield draw(shape, {
      ...style,
      option: (form, nth) => (form === choices && script[nth]) || style.option(form, nth),
      value: (field, range, earlier) =>
        (isSame && earlier.find((text) => field.accepts(text))) ||
        style.value(field, range, earlier),
    });
  }
};
