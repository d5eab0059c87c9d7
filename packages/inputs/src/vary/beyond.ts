// Makes inputs that break the learned rules, each by one kind of change. Only a person can say whether
// such an input is legal.
import { digest } from "@goldleaf/base";
import { distinct } from "../distinct.ts";
import type { Input } from "../input.ts";
import { Random } from "../random.ts";
import { edited, freeValues, withItems } from "../shape/edit.ts";
import { type Field, fieldsIn, listsIn, sizeIdsIn } from "../shape/form.ts";
import type { Hints } from "../shape/hints.ts";
import { inputSize, isLearnable } from "../shape/learn.ts";
import type { Node, Reading } from "../shape/read.ts";
import type { Shape } from "../shape/shape.ts";
import { draw } from "./draw.ts";
import { randomStyle } from "./styles.ts";

/** Makes one document each time that it is called. */
type Deviation = () => string | undefined;

const maxInt = 2 ** 31 - 1;
const maxTextLength = 2000;
const maxListLength = 300;

/** Makes up to `count` such inputs, the smallest first. */
export function inputsBeyond(shapes: Shape[], hints: Hints, seed: string, count: number): Input[] {
  const random = new Random(`beyond ${seed}`);
  const deviations = shapes.flatMap((shape) =>
    deviationsOf(shape, hints, random).map((make) => ({ shape, make })),
  );
  const found = new Map<string, Input>();
  for (let round = 0; round < 12; round++) {
    for (const { shape, make } of round === 0 && deviations.length <= count
      ? deviations
      : random.shuffled(deviations)) {
      const document = found.size < count ? make() : undefined;
      const input = document === undefined ? undefined : shape.inputOf(document);
      const reading = input && isLearnable(input) ? shape.readInput(input) : undefined;
      if (input && reading && shape.isConsistent(reading) && !shape.accepts(reading))
        found.set(digest(input), input);
    }
  }
  return [...found.values()].sort((a, b) => inputSize(a) - inputSize(b));
}

/**
 * The size of a buffer or an array in the solution shows how large its author thought an input could
 * be.
 */
const sizesOver = (most: number, { numbers }: Hints, limit: number) =>
  distinct([
    most + 1,
    2 * most,
    5 * most,
    ...numbers
      .filter((size) => Number.isInteger(size) && size > most)
      .slice(0, 3)
      .flatMap((size) => [size - 2, size]),
  ]).filter((size) => size > most && size <= limit);

function deviationsOf(shape: Shape, hints: Hints, random: Random): Deviation[] {
  const styled = () => randomStyle(random, random.pick([0, 0.2, 0.6]), false);
  const fixed = (document: string) => shape.repaired(document, ({ lengthIn }) => !lengthIn);
  const base = () => {
    const drawn = shape.read(shape.repaired(draw(shape, styled())));
    return random.chance(0.7) && shape.accepts(drawn)
      ? (drawn as Reading)
      : random.pick(shape.samples);
  };
  /** Changes one of the values of these fields, or with `isAll` each of them. */
  const changing =
    (
      fields: Field[],
      change: (node: Node<Field>) => string | undefined,
      isAll = false,
    ): Deviation =>
    () => {
      const reading = base();
      const nodes = freeValues(reading).filter(({ form }) => fields.includes(form));
      const chosen = isAll || nodes.length === 0 ? nodes : [random.pick(nodes)];
      return fixed(
        edited(reading, new Map(chosen.map((node) => [node, change(node) ?? node.text]))),
      );
    };

  const counts = sizeIdsIn(shape.form);
  const numbers = fieldsIn(shape.form).filter(({ id, range }) => range && !counts.has(id));
  const asNumber =
    (make: (value: number, low: number, high: number) => number) =>
    ({ form: { range }, text }: Node<Field>) =>
      range?.write(Math.max(-maxInt, Math.min(maxInt, make(Number(text), range.low, range.high))));
  const longer = (digits: number) =>
    asNumber(
      (value, _, high) =>
        (Math.sign(value) || 1) *
        random.int(Math.ceil(high) + 1, Math.min(maxInt, Math.ceil(high + 1) * 10 ** digits)),
    );
  const negated = asNumber((value) => -Math.abs(value) || -1);
  const ofNumbers = [
    ...numbers.slice(0, 6).flatMap((field) => [
      changing(
        [field],
        asNumber(() => 0),
      ),
      changing([field], negated),
      changing([field], longer(1)),
    ]),
    changing(numbers, negated, true),
    changing(numbers, (node) => (random.chance(0.5) ? negated(node) : undefined), true),
    changing(
      numbers,
      asNumber(() => 0),
      true,
    ),
    changing(
      numbers,
      asNumber((_, low) => random.int(1, Math.ceil(low) - 1)),
    ),
    ...[1, 2, 4, 8].flatMap((digits) => [
      changing(numbers, longer(digits)),
      changing(numbers, longer(digits), true),
    ]),
    ...hints.thresholds.slice(0, 4).map((size) =>
      changing(
        numbers,
        asNumber(() => size + random.int(-1, 1)),
      ),
    ),
  ];

  const ofTexts = fieldsIn(shape.form).flatMap((field) => {
    if (field.lengths === undefined) return [];
    const filled = (length: number) => {
      let text = "";
      while (text.length < length) text += field.draw(random, 1, false);
      return [...text].slice(0, length).join("");
    };
    const withOne =
      (characters: string) =>
      ({ text }: Node<Field>) =>
        [...text]
          .toSpliced(random.int(0, text.length - 1), random.int(0, 1), random.pick([...characters]))
          .join("");
    const lengths = [
      ...sizesOver(field.lengths.longest, hints, maxTextLength),
      0,
      1,
      field.lengths.shortest - 1,
    ];
    return [
      ...distinct(lengths).map((length) => changing([field], () => filled(length))),
      ...["aez", "AEZ", "059", " ", ".,!-"].map((characters) =>
        changing([field], withOne(characters)),
      ),
    ];
  });

  const varying = listsIn(shape.form)
    .filter(({ size }) => size.least !== size.most)
    .slice(0, 3);
  const ofLists = varying.flatMap(({ size }, nth) =>
    [0, ...sizesOver(size.most, hints, maxListLength)].map(
      (length): Deviation =>
        () =>
          fixed(draw(shape, { ...styled(), forced: { nth, size: length } })),
    ),
  );

  // A rule such as "no repeats" may hold in a few cases by chance.
  const unruly: Deviation[] = [
    () => {
      const reading = base();
      const [from, to] = random.shuffled(freeValues(reading));
      return (
        from &&
        to &&
        edited(
          reading,
          new Map([[to, from.text], ...(random.chance(0.5) ? [[from, to.text] as const] : [])]),
        )
      );
    },
    () => {
      const reading = base();
      const tie = random.pick(reading.ties);
      return (
        tie &&
        edited(
          reading,
          withItems(tie, (items) =>
            random.shuffled([...items, ...items.slice(0, random.int(0, 1))]),
          ),
        )
      );
    },
  ];
  const breaksRules = shape.rules.some(({ isLayout, lengthIn }) => !isLayout && !lengthIn);
  return [
    ...(numbers.length > 0 ? ofNumbers : []),
    ...ofTexts,
    ...ofLists,
    ...(breaksRules ? [...unruly, ...unruly, ...unruly] : []),
  ];
}
