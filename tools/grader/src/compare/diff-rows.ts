import { cut } from "@goldleaf/base";
import { diffArrays } from "diff";
import type { DiffRow } from "#model";
import type { Rules, Unit } from "./rules.ts";
import { isMatch } from "./units.ts";

const context = 2;
const maxRows = 30;
const maxRun = 10;
const maxWidth = 200;
/** This many lines past the first difference are aligned, which bounds the time taken. */
const window = 500;

export function firstDifference<T>(a: ArrayLike<T>, b: ArrayLike<T>, same = Object.is): number {
  let index = 0;
  while (index < a.length && index < b.length && same(a[index], b[index])) index++;
  return index;
}

/** Shortens a unit so that a sentence can quote it. */
export const sample = (unit: Unit | undefined): string => cut(unit?.text.trim() ?? "", 60);

/** Samples of two units. Long ones start a word or two before their first difference, so that it shows. */
export function samples(want: Unit | undefined, got: Unit): { want?: string; got: string } {
  const [a = "", b = ""] = [want, got].map((unit) => unit?.text.trim());
  const column = firstDifference(a, b);
  if (want === undefined || column < 45 || Math.max(a.length, b.length) <= 60)
    return { want: want && sample(want), got: sample(got) };
  const lead = a.slice(column - 25, column).replace(/^\S{0,15}\s+(?=.{5})|^\p{Cs}/u, "");
  const from = (text: string) => `…${cut(lead + text.slice(column), 60)}`;
  return { want: from(a), got: from(b) };
}

/** The first differences, with a little context. */
export function diffRows(expected: Unit[], actual: Unit[], rules: Rules): DiffRow[] {
  const comparator = (want: Unit, got: Unit) => isMatch(want, got, rules);
  const first = firstDifference(expected, actual, comparator);
  const start = Math.max(0, first - context);
  const [want = [], got = []] = [expected, actual].map((all) => all.slice(start, start + window));
  const changes = diffArrays(want, got, { comparator });
  // If the window cuts the outputs short, the last change may only be an effect of that cut.
  const isCut = Math.max(expected.length, actual.length) > start + window;
  const lastSame = changes.findLastIndex(({ added, removed }) => !added && !removed);
  if (isCut && lastSame > 0) changes.length = lastSame + 1;

  // In long lines, show the part where they first differ.
  const column = firstDifference(expected[first]?.text ?? "", actual[first]?.text ?? "");
  const from = column > maxWidth - 40 ? column - 40 : 0;

  const gap: DiffRow = { kind: "gap", text: "" };
  const rows = start > 0 ? [gap] : [];
  for (const [index, { added, removed, count }] of changes.entries()) {
    const [left, right] = [want.splice(0, added ? 0 : count), got.splice(0, removed ? 0 : count)];
    const kind = added ? "extra" : removed ? "missing" : "same";
    const head = kind === "same" ? context : maxRun;
    const tail = kind === "same" && index < changes.length - 1 ? context : 0;
    for (let i = 0; i < count; i++) {
      if (i < head || i >= count - tail) rows.push(rowOf(kind, left[i], right[i], from));
      else if (rows.at(-1) !== gap) rows.push(gap);
    }
  }
  const kept = rows.slice(0, maxRows);
  return (isCut || rows.length > maxRows) && kept.at(-1) !== gap ? [...kept, gap] : kept;
}

export function rowOf(
  kind: DiffRow["kind"],
  left: Unit | undefined,
  right: Unit | undefined,
  from = 0,
) {
  const { text = "" } = right ?? left ?? {};
  const line = text.replace(/\n$/, "");
  const part = from > 0 && line.length > from ? `…${line.slice(from)}` : line;
  const row: DiffRow = {
    kind,
    text: cut(part, maxWidth),
    expectedLine: left?.line,
    actualLine: right?.line,
  };
  if (kind !== "same" && line === text) row.noNewline = true;
  return row;
}
