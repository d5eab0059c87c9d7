// What grids often have: one start and one goal, a wall around them, or the same values on both sides of
// the diagonal.

import { distinct } from "../../distinct.ts";
import type { Edits } from "../edit.ts";
import { type List, listsIn } from "../form.ts";
import type { Node, Reading } from "../read.ts";
import { forEachList, occurrences, type Rule } from "./rule.ts";

type Grid = Node[][];

/** A rule for grids, expressed as the text that certain cells must have. */
type Demand = (grid: Grid) => [Node, string][] | undefined;

export const grid = forEachList((list, seen, { readings }) => {
  const [row, ...others] = listsIn(list.item);
  if (row?.item.is !== "field" || others.length > 0 || seen.length < 2) return [];
  if (row.size.tiedTo === undefined && row.size.least !== row.size.most) return [];
  const grids = seen.map(gridOf);
  const cells = grids.flat(2).map(({ text }) => text);
  const symbols = distinct(cells).sort((a, b) => timesIn(cells, b) - timesIn(cells, a));
  const isLarge = grids.some((rows) => rows.length >= 3 && (rows[0]?.length ?? 0) >= 3);
  const few = symbols.length <= (row.item.range ? 4 : 8) ? symbols : [];
  const single = few.filter((symbol) =>
    grids.every(
      (rows) =>
        timesIn(
          rows.flat().map(({ text }) => text),
          symbol,
        ) === 1,
    ),
  );
  const corner = grids[0]?.[0]?.[0]?.text ?? "";
  const filler = symbols.find((symbol) => !single.includes(symbol)) ?? "";

  const rule = (about: string, demand: Demand) => ruleOf(list, about, demand);
  // People often draw grids with an empty margin. That is not kept as a rule, because many bugs are at
  // the edge.
  const inside = grids.flatMap(insideOf).map(({ text }) => text);
  const isMargin = /^[.0 _-]$/.test(corner) && timesIn(inside, corner) > inside.length / 2;
  const hasBorder = isLarge && !isMargin && readings.every(rule("", border(corner)).holds);
  return [
    ...(hasBorder ? [rule(`the grid's border is all "${corner}"`, border(corner))] : []),
    ...(single.length > 0
      ? [
          rule(
            `the grid has exactly one ${single.map((mark) => `"${mark}"`).join(" and one ")}`,
            once(single, filler, hasBorder),
          ),
        ]
      : []),
    ...(isLarge
      ? [
          rule("the grid is symmetric", symmetric),
          rule("the grid's diagonal is all 0", zeroDiagonal),
        ]
      : []),
  ].filter(({ holds }) => readings.every(holds));
});

const timesIn = (all: string[], wanted: string) => all.filter((other) => other === wanted).length;

const rowIn = (node: Node): Node | undefined =>
  node.form.is === "list" ? node : node.children.map(rowIn).find(Boolean);

const gridOf = ({ children }: Node): Grid => children.map((line) => rowIn(line)?.children ?? []);

const insideOf = (grid: Grid) => grid.slice(1, -1).flatMap((row) => row.slice(1, -1));

const isSquare = (grid: Grid) => grid.every(({ length }) => length === grid.length);

const border =
  (wall: string): Demand =>
  (grid) => {
    const inside = new Set(insideOf(grid));
    return grid
      .flat()
      .flatMap((cell) => (inside.has(cell) ? [] : [[cell, wall] as [Node, string]]));
  };

const once =
  (symbols: string[], filler: string, hasBorder: boolean): Demand =>
  (grid) => {
    const cells = hasBorder ? insideOf(grid) : grid.flat();
    const free = cells.filter(({ text }) => !symbols.includes(text));
    const wanted = new Map(
      grid
        .flat()
        .filter(({ text }) => symbols.includes(text))
        .map((cell) => [cell, filler]),
    );
    for (const [index, symbol] of symbols.entries()) {
      const place =
        cells.find(({ text }) => text === symbol) ?? (index % 2 === 0 ? free.shift() : free.pop());
      if (place === undefined) return undefined;
      wanted.set(place, symbol);
    }
    return [...wanted];
  };

const symmetric: Demand = (grid) =>
  isSquare(grid)
    ? grid.flatMap((row, y) =>
        row.slice(0, y).map((cell, x): [Node, string] => [cell, grid[x]?.[y]?.text ?? ""]),
      )
    : undefined;

const zeroDiagonal: Demand = (grid) =>
  isSquare(grid) ? grid.map((row, y) => [row[y] as Node, "0"]) : undefined;

function ruleOf(list: List, about: string, demand: Demand): Rule {
  const demands = (reading: Reading) =>
    occurrences(reading, list).map((occurrence) => demand(gridOf(occurrence)));
  return {
    describe: () => about,
    holds: (reading) =>
      demands(reading).every((cells) => cells?.every(([cell, text]) => cell.text === text)),
    repair: (reading): Edits => new Map(demands(reading).flatMap((cells) => cells ?? [])),
  };
}
