// A rule that a list has no duplicates. Many bugs involve ties, so the rule is learned only with good
// evidence.

import { distinct } from "../../distinct.ts";
import { type Edits, withItems } from "../edit.ts";
import type { Field, List } from "../form.ts";
import { type Node, valuesIn } from "../read.ts";
import { countAbove, forEachList, occurrences, ownFields, type Rule } from "./rule.ts";

/** The rule is learned if the cases have no tie although chance would have produced this many. */
const missingTies = 8;

export const noRepeats = forEachList((list, seen, study) => {
  const fields = ownFields(list.item);
  const [first] = fields;
  if (first === undefined) return [];
  // A record's first word is its name, unless other records share it.
  const isNamed = fields.length > 1 && !first.range && !first.isChoice;
  const pairs = seen.reduce(
    (sum, { children: { length } }) => sum + (length * (length - 1)) / 2,
    0,
  );
  const isIndices = fields.slice(0, 2).every((field) => countAbove(field, study));

  // If lines recur in other lists but never within one, each list is a set.
  const isSet = study.readings.some(({ lists }) => {
    const own = lists.filter(({ form }) => form === list).flatMap(({ children }) => children);
    const others = lists.filter(({ form }) => form !== list).flatMap(({ children }) => children);
    const texts = new Set(others.map(({ text }) => text));
    return list.separator === undefined && own.some(({ text }) => texts.has(text));
  });

  for (const key of isNamed ? [[first], fields] : [fields]) {
    const rule = ruleOf(list, isIndices ? key.slice(0, 2) : key, isIndices);
    if (pairs < 3 || !study.readings.every(rule.holds)) continue;
    const kinds = key.reduce((product, field) => product * kindsOf(field, seen), 1);
    const isKey = isIndices || (isSet && !first.range) || (isNamed && key.length === 1);
    if (isKey || pairs / kinds >= missingTies) return [rule];
  }
  return [];
});

function kindsOf(field: Field, seen: Node[]): number {
  if (field.range) return (field.range.high - field.range.low) / field.range.step + 1;
  const texts = seen.flatMap(valuesIn).filter(({ form }) => form === field);
  return field.isChoice ? distinct(texts.map(({ text }) => text)).length : Number.POSITIVE_INFINITY;
}

/** With `isUnordered`, "1 2" and "2 1" are the same. */
function ruleOf(list: List, key: Field[], isUnordered: boolean): Rule {
  const keyOf = (item: Node) => {
    const texts = valuesIn(item).flatMap(({ form, text }) => (key.includes(form) ? text : []));
    return JSON.stringify(isUnordered ? texts.sort() : texts);
  };
  const withoutRepeats = (items: Node[]) => {
    const met = new Set<string>();
    return items.filter((item) => !met.has(keyOf(item)) && met.add(keyOf(item)));
  };
  return {
    describe: (name) => `within a list, ${key.map(name).join(" with ")} never comes twice`,
    holds: (reading) =>
      occurrences(reading, list).every(
        ({ children }) => withoutRepeats(children).length === children.length,
      ),
    holdsButForTies: () => true,
    repair(reading) {
      const own = reading.ties.filter(({ lists }) => lists.length === 1 && lists[0]?.form === list);
      return new Map(own.flatMap((tie) => [...withItems(tie, withoutRepeats)])) satisfies Edits;
    },
  };
}
