// The units that an input may repeat: a line, a few lines, or a block with counts of its own.
import { counted } from "./counted.ts";
import { block, type Cursor, cellId, headerOf, oneLine, type Plan } from "./part.ts";
import { sentinelsOf, upTo } from "./sentinel.ts";

const lines = (count: number): Plan[] => Array(count).fill(oneLine);

/**
 * A header of `cells` numbers, followed by one list of lines for each of the `columns` that holds a
 * count.
 */
const withHeader =
  (cells: number, columns: number[], after = 0): Plan =>
  (position) => {
    const lists = columns.map((column) =>
      counted(oneLine, cellId(headerOf(position), column, cells)),
    );
    return block([oneLine, ...lists, ...lines(after)])(position);
  };

export function bodiesFor(cursors: Cursor[]): Plan[] {
  const cells =
    cursors
      .map(({ lines, at }) => lines[at])
      .find(Boolean)
      ?.split(/, ?|[ \t]/).length ?? 1;
  const columns = [0, 1, 2].slice(0, cells <= 4 ? cells : 0);
  return [
    oneLine,
    ...[2, 3, 4].map((count) => block(lines(count))),
    ...columns.flatMap((column) => [withHeader(cells, [column]), withHeader(cells, [column], 1)]),
    ...(columns.length > 0 ? [withHeader(cells, [0, 0])] : []),
    ...(columns.length > 1 ? [withHeader(cells, [0, 1])] : []),
    ...sentinelsOf(cursors).map((sentinel) => upTo(oneLine, sentinel)),
  ];
}
