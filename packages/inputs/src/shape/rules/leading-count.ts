// A rule that the first number says how many words follow. It covers cases in which the layout missed
// that count.

import { distinct } from "../../distinct.ts";
import { sizeIdsIn } from "../form.ts";
import type { Reading } from "../read.ts";
import type { RuleFinder } from "./rule.ts";

export const wordsOf = (document: string): string[] => document.match(/[^\s\p{Cc}]+/gu) ?? [];

/** How many words each item has, if the first word of each of these documents counts the items after it. */
export function widthOfCountedItems(documents: string[]): number | undefined {
  const rows = documents.map(wordsOf);
  if (distinct(rows.map(({ length }) => length)).length < 2) return undefined;
  return [1, 2, 3, 4].find((width) =>
    rows.every((words) => words.length === 1 + width * Number(words[0])),
  );
}

export const leadingCount: RuleFinder = ({ form, readings }) => {
  const width = widthOfCountedItems(readings.map(({ root }) => root.text));
  const first = readings[0]?.values[0]?.form;
  if (width === undefined || first === undefined || sizeIdsIn(form).has(first.id)) return [];
  const countOf = ({ root }: Reading) => (wordsOf(root.text).length - 1) / width;
  return [
    {
      isLayout: true,
      describe: () => "the first number says how many items follow",
      holds: (reading) => Number(reading.values[0]?.text) === countOf(reading),
      repair: (reading) =>
        new Map(reading.values.slice(0, 1).map((node) => [node, `${countOf(reading)}`])),
    },
  ];
};
