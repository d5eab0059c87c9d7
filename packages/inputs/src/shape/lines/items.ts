// A list within a line, which may have a few other cells before and after it, such as its count.

import { distinct } from "../../distinct.ts";
import { allLearned, type Form, joined, type List } from "../form.ts";
import { isNumber, type Learner, type LineShape, textsOf } from "../samples.ts";
import { learnSize, list } from "../sizes.ts";
import { column, type Table, tables, withCounts } from "./cells.ts";
import { outlineOf } from "./outline.ts";
import { isJumble } from "./value.ts";

/** How many cells may stand before and after the list. */
const margins = [0, 1, 2, 3].flatMap((before) => [0, 1, 2].map((after) => ({ before, after })));

/** A list whose length is given by something earlier. */
export const countedItems: LineShape = (samples, position, learn) =>
  cheapest(tables(samples, position, 0.5), learn, ({ size }, rows) => {
    // Two or three numbers in every line are a record, even if a count happens to agree.
    const isTelling = size.least !== size.most || size.most >= 3 || rows > samples.length;
    return size.tiedTo !== undefined && isTelling;
  });

export const items: LineShape = (samples, position, learn) =>
  isJumble(textsOf(samples), position)
    ? undefined
    : cheapest(tables(samples, position, 0.5), learn, () => true);

function cheapest(
  all: Iterable<Table>,
  learn: Learner,
  isWanted: (list: List, rows: number) => boolean,
) {
  for (const table of all) {
    const [best] = margins
      .flatMap((margin) => withMargins(table, margin, learn, isWanted) ?? [])
      .sort((a, b) => a.bits - b.bits);
    if (best) return best;
  }
  return undefined;
}

function withMargins(
  { rows, separator, at }: Table,
  { before, after }: (typeof margins)[number],
  learn: Learner,
  isWanted: (list: List, rows: number) => boolean,
): Form | undefined {
  const hasMargins = before + after > 0;
  if (hasMargins && rows.some(({ cells }) => cells.length <= before + after)) return undefined;
  const inner = rows.map((row) => ({
    ...row,
    cells: row.cells.slice(before, row.cells.length - after),
    sizes: withCounts(row.sizes, row.cells.slice(0, before), (index) => at(index).id),
  }));
  const cells = inner.flatMap((row) => row.cells.map((text) => ({ ...row, text })));
  if (!areAlike(textsOf(cells))) return undefined;

  const { id } = at("list");
  const size = learnSize(
    inner.map((row) => ({ ...row, length: row.cells.length })),
    id,
  );
  // If a count covers all the line's cells, it must not be read as the count of a shorter list with
  // another item beside it.
  const countsAll =
    hasMargins &&
    size.offset === -(before + after) &&
    rows.every((row) => row.sizes.has(size.tiedTo ?? "") && areAlike(row.cells));
  if (countsAll) return undefined;
  const shell = { id, separator, size, leaves: after };
  if (!isWanted(shell as List, rows.length)) return undefined;
  const item = learn(cells, { ...at("item"), repeats: true });
  const cellsAt = (indices: number[]) =>
    indices.map((index) => learn(column(rows, index), at(index)));
  const parts = allLearned([
    ...cellsAt([0, 1, 2].slice(0, before)),
    item && list(item, shell, rows.length),
    ...cellsAt([-2, -1].slice(2 - after)),
  ]);
  return parts && joined(parts, separator);
}

/**
 * Whether the cells are all numbers, all words, or all of one outline such as "3/4". Anything else is a
 * sentence or a formula.
 */
const areAlike = (cells: string[]): boolean =>
  cells.length > 0 &&
  (cells.every(isNumber) ||
    cells.every((cell) => /^[\p{L}\p{N}_]+$/u.test(cell) && !isNumber(cell)) ||
    distinct(cells.map(outlineOf)).length === 1 ||
    (distinct(cells).length <= Math.min(8, cells.length / 4) &&
      !cells.some((cell) => /^[-+*/]$/.test(cell))));
