// How long a list may be, and whether something earlier in the input says so.

import { distinct } from "../distinct.ts";
import type { Form, List, Size } from "./form.ts";
import { leastOf, mostOf, type Sample } from "./samples.ts";
import { usualLimit } from "./values/usual-limits.ts";

/** One list in one case. */
export interface Measured extends Pick<Sample, "source" | "sizes"> {
  length: number;
}

/** The size that all the samples of the list `id` fit. */
export function learnSize(lists: Measured[], id: string): Size {
  const free = freeSize(lists);
  const lengths = distinct(lists.map(({ length }) => length));
  // The nearest number comes first: in "3 3", the second one is the width of a row.
  const earlier = [...(lists[0]?.sizes ?? [])].reverse();
  const counts = earlier.filter(([, { isList }]) => !isList).map(([key]) => key);
  const others = earlier.filter(([, { isList }]) => isList).map(([key]) => key);
  const fits = (key: string, offset: number) =>
    lists.every(({ length, sizes }) => sizes.get(key)?.value === length - offset);

  for (const offset of offsetsFor(lengths)) {
    const tiedTo = counts.find((key) => key !== rowNumber && fits(key, offset));
    // An assignment puts a limit on the count, so the usual limit is found for the count and not for
    // the list's length.
    const most = lengths.length > 1 ? usualLimit(mostOf(lengths) - offset) + offset : free.most;
    if (tiedTo !== undefined) return { ...free, most, tiedTo, offset };
  }
  if (lengths.length === 1) return free;
  const twin = others.find((key) => fits(key, 0));
  if (twin !== undefined) return { ...free, tiedTo: twin };
  const cases = distinct(lists.map(({ source }) => source)).length;
  const widths = distinct(lists.map(({ source, length }) => `${source} ${length}`)).length;
  // If the rows within each case have the same width, the first row sets that width.
  if (widths === cases && lists.length > cases + 1) return { ...free, tiedTo: id };
  return { ...free, isTangled: isTangled(lists, counts) };
}

/** The id of a line's number within its list, from 1. */
export const rowNumber = "row";

/**
 * The offsets between a count and a length to consider. It takes at least two different lengths to tell
 * "n - 1" from a coincidence.
 */
const offsetsFor = (lengths: number[]): number[] =>
  mostOf(lengths) < 2 ? [] : distinct(lengths).length < 2 ? [0] : [0, -1, 1];

export function freeSize(lists: Measured[]): Size {
  const lengths = lists.map(({ length }) => length);
  const [least, most] = [leastOf(lengths), mostOf(lengths)];
  if (least === most) return { least, most, offset: 0 };
  return { least: Math.min(least, 1), most: usualLimit(most), offset: 0 };
}

const formulas: ((a: number, b: number) => number)[] = [
  (a) => a,
  (a) => 2 * a,
  (a) => 3 * a,
  (a) => 2 ** a,
  (a) => (a * (a + 1)) / 2,
  (a) => (a * (a - 1)) / 2,
  (a, b) => a * b,
  (a, b) => a + b,
];

/** Whether the length is a formula of the earlier numbers, give or take a constant. */
export function isTangled(lists: Measured[], keys: string[]): boolean {
  if (distinct(lists.map(({ length }) => length)).length < 3) return false;
  const follows = (formula: (a: number, b: number) => number, a: string, b: string) => {
    const gapOf = ({ length, sizes }: Measured) =>
      length - formula(sizes.get(a)?.value ?? Number.NaN, sizes.get(b)?.value ?? Number.NaN);
    const gap = gapOf(lists[0] as Measured);
    return lists.every((measured) => gapOf(measured) === gap);
  };
  return formulas.some((formula) => keys.some((a) => keys.some((b) => follows(formula, a, b))));
}

/** `uses` is how many times the list occurs in the samples. */
export function list(item: Form, rest: Omit<List, "is" | "item" | "bits">, uses: number): List {
  const { tiedTo, isTangled, least, most } = rest.size;
  const isKnown = tiedTo !== undefined || isTangled || least === most;
  // Counted lists are favored. Seeing a count where there is none only narrows the inputs, but missing
  // one makes them all invalid.
  const isSentence = rest.separator !== undefined && item.is === "field" && !item.range;
  const bits = item.bits + 6 + (isKnown ? 0 : uses * ((isSentence ? 2 : 24) + Math.log2(most)));
  return { is: "list", item, bits, ...rest };
}
