// Shrinks an input using its shape: it drops items, adjusts their counts, and simplifies values.

import { groupBy } from "@goldleaf/base";
import { distinct } from "./distinct.ts";
import type { Search } from "./search.ts";
import { type Edits, edited, freeValues, lengthOf, withItems } from "./shape/edit.ts";
import type { Field } from "./shape/form.ts";
import type { Node, Reading, Tie } from "./shape/read.ts";
import type { Shape } from "./shape/shape.ts";

/** Applies the first of these edits after which the program still fails, and returns its index. */
async function editFirst(
  search: Search<unknown>,
  shape: Shape,
  editsOf: (reading: Reading) => Iterable<Edits>,
) {
  const { input } = search;
  const reading = shape.readInput(input);
  if (reading === undefined) return undefined;
  return search.takeFirst(
    (function* () {
      for (const edits of editsOf(reading))
        yield shape.inputOf(
          shape.repaired(edited(reading, edits), ({ isLayout }) => isLayout),
          input,
        );
    })(),
  );
}

/** Uncounted single lines are left to `dropLines`, which also handles lines that several files share. */
const isPlainLines = ({ count, lists }: Tie) =>
  !count &&
  lists.length === 1 &&
  lists.every(
    ({ form, children }) =>
      form.separator === undefined && children.every(({ text }) => !/\n./s.test(text)),
  );

export async function dropItems(search: Search<unknown>, shape: Shape): Promise<void> {
  const tieAt = (index: number) => shape.readInput(search.input)?.ties[index];
  for (let index = 0, tie = tieAt(0); tie && !search.stoppedEarly; tie = tieAt(++index)) {
    if (isPlainLines(tie)) continue;
    for (let size = lengthOf(tie); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
      for (let start: number | undefined = 0; start !== undefined; ) {
        const place = await editFirst(search, shape, function* ({ ties }) {
          const now = ties[index];
          for (let at = start ?? 0; now && at < lengthOf(now); at += size) {
            if (size < lengthOf(now) || now.lists[0]?.form.size.least === 0 || now.count) {
              yield withItems(now, (items) => items.toSpliced(at, size));
            }
          }
        });
        start = place === undefined ? undefined : start + place * size;
      }
    }
  }
  // Some sizes, such as those of two matrices, can only shrink together.
  await editFirst(search, shape, function* ({ ties }) {
    const counted = ties.filter((tie) => tie.count && lengthOf(tie) > 1).slice(0, 6);
    const shorter = counted.map((tie) => [...withItems(tie, (items) => items.slice(0, -1))]);
    for (const [index, first] of shorter.entries()) {
      for (const second of shorter.slice(index + 1)) yield new Map([...first, ...second]);
    }
  });
}

/** An input with more values than this would take too many runs to simplify. */
const maxValues = 40;

export async function simplifyValues(
  search: Search<unknown>,
  shape: Shape,
  hasValidator: boolean,
): Promise<void> {
  const isAllowed = ({ form }: Node<Field>, text: string) => hasValidator || form.accepts(text);
  await editFirst(search, shape, (reading) => ranked(freeValues(reading), isAllowed));

  // Equal values are first changed together, because the failure may depend on their being equal.
  for (const setsOf of [equalValues, (values: Node<Field>[]) => values.map((value) => [value])]) {
    for (let index = 0; index < maxValues && !search.stoppedEarly; ) {
      const place = await editFirst(search, shape, function* (reading) {
        const nodes = setsOf(freeValues(reading))[index] ?? [];
        for (const text of nodes[0]?.form.simpler(nodes[0].text) ?? []) {
          if (nodes.every((node) => isAllowed(node, text)))
            yield new Map(nodes.map((node) => [node, text]));
        }
      });
      if (place === undefined) index++;
    }
  }
}

const equalValues = (values: Node<Field>[]) =>
  [...groupBy(values, ({ text }) => text).values()].filter(({ length }) => length > 1);

/** Replaces each number with its rank, as in 2 1 3 for 70 15 99. Many bugs depend only on the order. */
function* ranked(
  values: Node<Field>[],
  isAllowed: (node: Node<Field>, text: string) => boolean,
): Generator<Edits> {
  const numbers = values.filter(({ form }) => form.range);
  const order = distinct(numbers.map(({ text }) => Number(text))).sort((a, b) => a - b);
  const signed = (value: number) =>
    Math.sign(value) *
    order.filter((other) => other * value > 0 && Math.abs(other) <= Math.abs(value)).length;
  const edits = numbers.map(
    (node) => [node, node.form.range?.write(signed(Number(node.text))) ?? ""] as const,
  );
  const isSimpler = edits.every(
    ([node, text]) =>
      isAllowed(node, text) &&
      text.length <= node.text.length &&
      Math.abs(Number(text)) <= Math.abs(Number(node.text)),
  );
  if (order.length > 1 && isSimpler) yield new Map(edits);
}
