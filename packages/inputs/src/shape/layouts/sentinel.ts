// Lines or blocks up to a line that says there are no more, such as "0" or "quit".

import { distinct } from "../../distinct.ts";
import { type Cursor, exactLine, inTurn, oneLine, type Plan } from "./part.ts";
import { repeat } from "./repeat.ts";

export const upTo =
  (body: Plan, sentinel: string): Plan =>
  (position) => {
    const hasMore = ({ lines, at }: Cursor) =>
      at < lines.length ? lines[at] !== sentinel : undefined;
    const items = repeat(body, { hasMore, until: `${sentinel}\n` });
    return inTurn([items(position), exactLine(sentinel)(position)]);
  };

/** The short lines that are still to come in every case, the last ones first. */
export function sentinelsOf(cursors: Cursor[]): string[] {
  const [first = [], ...others] = cursors.map(({ lines, at }) => lines.slice(at));
  const isLast = (line: string) => [first, ...others].every((lines) => lines.at(-1) === line);
  // In the middle of a case, a line that all cases share by chance is easily mistaken for a sentinel.
  const looksLikeOne = (line: string) => /^(-?[019]+( 0)*|\D*)$/.test(line);
  return distinct(first.toReversed())
    .filter((line) => line.length <= 12 && others.every((lines) => lines.includes(line)))
    .filter((line) => looksLikeOne(line) || (others.length > 0 && isLast(line)))
    .slice(0, 3);
}

export function sentinelPlans(cursors: Cursor[], bodies: Plan[]): Plan[] {
  // A word that recurs is a command or an answer, and not a sentinel. A number may recur, because it
  // can also be data.
  const isPlausible = (line: string) =>
    /^[\d -]*$/.test(line) ||
    cursors.every(({ lines }) => lines.indexOf(line) === lines.lastIndexOf(line));
  return sentinelsOf(cursors)
    .filter(isPlausible)
    .flatMap((sentinel) =>
      // A number such as 4 can end a menu, but is not a plausible end for a plain list of numbers.
      bodies
        .filter((body) => body !== oneLine || !/^[2-8]$/.test(sentinel))
        .map((body) => upTo(body, sentinel)),
    );
}
