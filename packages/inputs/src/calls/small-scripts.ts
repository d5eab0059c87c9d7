// Lists all the smallest scripts: short lists of two or three different values, and a few calls that
// fill an object followed by calls that empty it. Many bugs need no more, and random drawing seldom
// hits exactly these.

import { groupBy } from "@goldleaf/base";
import {
  type Call,
  compareValues,
  keyOfCall,
  keyOfValue,
  type Script,
  type Value,
} from "./call.ts";

/**
 * Every sequence of up to three items from three values, and of four items from two values. The
 * shortest come first.
 */
const patterns = [1, 2, 3, 4].flatMap((length) => {
  const base = length < 4 ? 3 : 2;
  const all = Array.from({ length: base ** length }, (_, code) =>
    Array.from({ length }, (_, at) => Math.floor(code / base ** (length - 1 - at)) % base),
  );
  // A pattern that skips a value has the same order and ties as one that does not.
  return all.filter((ranks) => new Set(ranks).size === Math.max(...ranks) + 1);
});

/** Picks the three different values that are shortest to write, and sorts them. */
function poolOf(values: Value[]): Value[] {
  const different = [...new Map(values.map((value) => [keyOfValue(value), value])).values()];
  const shortest = different.sort(
    (a, b) => keyOfValue(a).length - keyOfValue(b).length || compareValues(a, b),
  );
  return shortest.slice(0, 3).sort(compareValues);
}

const sequencesOf = <T>(pool: T[]): T[][] =>
  patterns
    .filter((ranks) => ranks.every((rank) => rank < pool.length))
    .map((ranks) => ranks.map((rank) => pool[rank] as T));

/**
 * `scripts` are the tests' own, for one function or class. Only the calls that pass `isLegal` are used
 * as models.
 */
export function smallScripts(scripts: Script[], isLegal: (call: Call) => boolean): Script[] {
  const byKey = [...groupBy(scripts.flat().filter(isLegal), keyOfCall).values()];
  const starts = byKey.filter(([call]) => call?.kind === "function" || call?.kind === "new");
  const methods = byKey.filter((calls) => !starts.includes(calls));
  if (methods.length === 0) return starts.flatMap(smallCalls).map((call) => [call]);
  const start = starts
    .flat()
    .sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length)[0];
  return start ? methods.flatMap((filler) => filledAndEmptied(start, filler, methods)) : [];
}

/**
 * Each list argument takes every pattern in turn. A scalar argument takes each of the list's values,
 * because a tie between them often matters.
 */
function smallCalls(calls: Call[]): Call[] {
  const [model] = calls as [Call];
  const columns = model.args.map((_, at) => calls.map(({ args }) => args[at] as Value));
  return columns.flatMap((column, at) => {
    const list = column.find(({ kind }) => kind === "list");
    const pool = poolOf(column.flatMap(({ kind, items = [] }) => (kind === "list" ? items : [])));
    if (list === undefined) return [];
    return sequencesOf(pool).flatMap((items, nth) =>
      (columns.length > 1 ? [0, 1] : [0]).map((turn) => ({
        ...model,
        args: columns.map((others, place) => {
          if (place === at) return { ...list, items };
          const own = others[0]?.type === pool[0]?.type && turn === 0 ? pool : poolOf(others);
          return own[(nth + turn) % own.length] as Value;
        }),
      })),
    );
  });
}

function filledAndEmptied(start: Call, fillers: Call[], methods: Call[][]): Script[] {
  const [filler] = fillers as [Call];
  if (filler.args.length === 0) return [];
  const pool = poolOf(fillers.map(({ args }) => args[0] as Value));
  const withValue = (call: Call, value: Value): Call => ({
    ...call,
    args: [value, ...call.args.slice(1)],
  });
  const others = methods.filter((calls) => calls !== fillers).map(([call]) => call as Call);
  const askers = others.filter(({ args }) => args.length === 0);
  return sequencesOf(pool)
    .filter(({ length }) => length < 4)
    .flatMap((values) => {
      const filled = [start, ...values.map((value) => withValue(filler, value))];
      return others.map((other) => {
        const takesValue = other.args[0]?.type === values[0]?.type;
        const repeated = values.map((value) => (takesValue ? withValue(other, value) : other));
        return [...filled, ...repeated, ...(askers.includes(other) ? [] : askers)];
      });
    });
}
