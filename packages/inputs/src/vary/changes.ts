// Small changes to a case, which keep most of what made it a sensible input.
import type { Random } from "../random.ts";
import { type Edits, edited, freeValues, lengthOf, withItems } from "../shape/edit.ts";
import type { Node, Reading } from "../shape/read.ts";
import type { Shape } from "../shape/shape.ts";

interface Source {
  shape: Shape;
  random: Random;
  wide: boolean;
}

type Change = (reading: Reading, source: Source) => Edits | undefined;

const changeValue: Change = (reading, { random, wide }) => {
  const values = freeValues(reading);
  const node = random.pick(values);
  if (node === undefined) return undefined;
  const { form, text } = node;
  const other = random.pick(values).text;
  const copied = form.accepts(other) ? [other, other, form.nudge(other, random)] : [];
  const changed = random.pick([
    ...copied,
    form.nudge(text, random),
    form.draw(random, 1, wide),
    random.pick(form.edges(wide)) ?? text,
  ]);
  // A name or a key that occurs several times is often changed everywhere.
  const same =
    !form.isChoice && random.chance(0.3) ? values.filter((value) => value.text === text) : [node];
  return new Map(same.map((value) => [value, changed]));
};

const changeItems: Change = ({ ties }, { random }) => {
  const tie = random.pick(ties);
  if (tie === undefined || lengthOf(tie) === 0) return undefined;
  const last = lengthOf(tie) - 1;
  const [from, to] = [random.int(0, last), random.int(0, last)];
  const order = random.shuffled([...Array(last + 1).keys()]);
  const changes: ((items: Node[]) => (Node | undefined)[])[] = [
    (items) => items.toSpliced(from, 1),
    (items) => items.slice(0, from + 1),
    (items) => items.slice(from),
    (items) => items.toSpliced(to, 0, ...items.slice(from, from + 1)),
    (items) => items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1)),
    (items) => [...items, ...items.slice(from)],
    (items) => [...items, ...items.toReversed()],
    (items) => items.toReversed(),
    (items) => order.map((at) => items[at]),
    (items) => items.toSorted((a, b) => a.text.localeCompare(b.text, "en", { numeric: true })),
  ];
  const change = random.pick(changes);
  return withItems(tie, (items) => change(items).filter((item) => item !== undefined));
};

/** Copies items from the same list in another case. */
const borrowItems: Change = ({ ties }, { shape, random }) => {
  const tie = random.pick(ties.filter(({ lists }) => lists.length === 1));
  const theirs = random.pick(shape.samples).lists.find(({ form }) => form === tie?.lists[0]?.form);
  if (tie === undefined || theirs === undefined) return undefined;
  const borrowed = theirs.children.slice(random.int(0, theirs.children.length - 1));
  return withItems(tie, (items) => [...items.slice(0, random.int(1, items.length)), ...borrowed]);
};

const changes = [changeValue, changeValue, changeItems, changeItems, borrowItems];

/** One of the cases after a few changes. `scale` goes from 0 for the smallest case to 1 for any. */
export function changedCase(source: Source, scale: number): string {
  const { shape, random } = source;
  let reading = shape.samples[
    random.int(0, Math.round((0.3 + 0.7 * scale) * (shape.samples.length - 1)))
  ] as Reading;
  for (let left = random.int(1, 4), tries = 0; left > 0 && tries < 12; tries++) {
    const edits = random.pick(changes)(reading, source);
    const next = edits && shape.read(shape.repaired(edited(reading, edits)));
    if (!next || !(source.wide || shape.accepts(next))) continue;
    reading = next;
    left--;
  }
  return reading.root.text;
}
