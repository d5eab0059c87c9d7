// Cutting lines into cells.
import { betweenArgs } from "../document.ts";
import { isCount, type Position, type Sample, within } from "../samples.ts";

export interface Row extends Sample {
  cells: string[];
}

export interface Table {
  rows: Row[];
  separator: string;
  /** The position of a cell. */
  at(column: number | string): Position;
}

/** The separators that divide larger units come first, so that "Ann Lee, 90" is split at the comma. */
const separators = [betweenArgs, "\t", " | ", "|", "; ", ";", ", ", ",", ": ", " "];

/** The ways to cut the samples at a separator that at least `share` of them have. */
export function* tables(samples: Sample[], position: Position, share: number): Generator<Table> {
  for (const separator of separators) {
    const having = samples.filter(({ text }) => text.includes(separator)).length;
    const isOnlyWay = separator === betweenArgs || separator === " ";
    if (having === 0 || (!isOnlyWay && having < share * samples.length)) continue;
    const rows = samples.map((sample) => ({
      ...sample,
      cells: sample.text ? sample.text.split(separator) : [],
    }));
    if (rows.some(({ cells }) => cells.includes(""))) continue;
    const stop = separator.trim() || separator;
    yield { rows, separator, at: (column) => within(position, column, stop) };
    if (separator === betweenArgs) return;
  }
}

/** A negative `index` counts from the end. */
export const column = (rows: Row[], index: number): Sample[] =>
  rows.map((row) => ({ ...row, text: row.cells.at(index) ?? "" }));

/** Returns `sizes`, extended with each of these cells that could be a count. */
export function withCounts(
  sizes: Sample["sizes"],
  cells: string[],
  idOf: (column: number) => string,
) {
  const counts = cells.flatMap((cell, index) =>
    isCount(cell) ? [[idOf(index), { value: Number(cell) }] as const] : [],
  );
  return counts.length === 0 ? sizes : new Map([...sizes, ...counts]);
}
