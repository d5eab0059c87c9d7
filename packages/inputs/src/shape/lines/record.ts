// A record: the same number of cells in every line, each column with a form of its own.

import { distinct } from "../../distinct.ts";
import { allLearned, joined } from "../form.ts";
import { isNumber, type LineShape } from "../samples.ts";
import { column, tables } from "./cells.ts";

/** A row with more numbers than this is treated as a list of fixed length. */
const maxColumns = 6;

export const record: LineShape = (samples, position, learn) => {
  for (const { rows, separator, at } of tables(samples, position, 1)) {
    const [width = 0, ...others] = distinct(rows.map(({ cells }) => cells.length));
    if (others.length > 0) continue;
    if (width > maxColumns && rows.every(({ cells }) => cells.every(isNumber))) continue;
    const columns = allLearned(
      Array.from({ length: width }, (_, index) => learn(column(rows, index), at(index))),
    );
    if (columns) return joined(columns, separator);
  }
  return undefined;
};
