// How a script begins and ends, and where its blank lines are.

import { distinct } from "../../distinct.ts";
import { withItems } from "../edit.ts";
import { type Form, formsIn, type List } from "../form.ts";
import { type Node, nodesIn } from "../read.ts";
import { forEachList, occurrences, type Rule } from "./rule.ts";

const leastCases = 3;

export const scriptEnds = forEachList((list, seen) => {
  if (list.separator !== undefined || !formsIn(list.item).some(({ is }) => is === "either"))
    return [];
  const blanks = blankLines(list);
  const hasBlanks = seen.some(({ children }) => children.some(isBlank));
  const ends =
    seen.length < leastCases ? [] : [0, -1].flatMap((end) => sameEnd(list, seen, end) ?? []);
  return [...ends, ...(hasBlanks && seen.every(areBlanksApart) ? [blanks] : [])];
});

/** Finds which command an item is. */
const optionOf = (item: Node | undefined): Form | undefined =>
  item && nodesIn(item).find(({ form }) => form.is === "either")?.children[0]?.form;

function sameEnd(list: List, seen: Node[], end: number): Rule | undefined {
  const [option, ...others] = distinct(seen.map(({ children }) => optionOf(children.at(end))));
  const example = seen[0]?.children.at(end);
  if (!option || !example || others.length > 0) return undefined;
  const usesIn = ({ children }: Node) =>
    children.filter((item) => optionOf(item) === option).length;
  const isOnlyThere = seen.every((occurrence) => usesIn(occurrence) === 1);
  const moved = (items: Node[]) => {
    const own = items.find((item) => optionOf(item) === option) ?? example;
    const rest = items.filter((item) => (isOnlyThere ? optionOf(item) !== option : item !== own));
    return end === 0 ? [own, ...rest] : [...rest, own];
  };
  return {
    describe: (name) =>
      `${name(option)} comes ${end === 0 ? "first" : "last"}${isOnlyThere ? ", and only there" : ""}`,
    holds: (reading) =>
      occurrences(reading, list).every(
        (occurrence) =>
          optionOf(occurrence.children.at(end)) === option &&
          (!isOnlyThere || usesIn(occurrence) === 1),
      ),
    repair: ({ ties }) =>
      new Map(
        ties
          .filter(({ lists }) => lists[0]?.form === list)
          .flatMap((tie) => [...withItems(tie, moved)]),
      ),
  };
}

const isBlank = (item: Node | undefined) => (item?.text ?? "\n") === "\n";

const areBlanksApart = ({ children }: Node) =>
  children.every(
    (item, at) => !isBlank(item) || !(isBlank(children[at - 1]) || isBlank(children[at + 1])),
  );

const blankLines = (list: List): Rule => ({
  describe: () => "a blank line stands only between two other lines",
  holds: (reading) => occurrences(reading, list).every(areBlanksApart),
});
