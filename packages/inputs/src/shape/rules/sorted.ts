// A list that is in order in every case, as the input of a binary search is.

import { distinct } from "../../distinct.ts";
import type { Field, List } from "../form.ts";
import { type Node, valuesIn } from "../read.ts";
import { countAbove, forEachList, occurrences, ownFields, type Rule } from "./rule.ts";

/** With fewer pairs of neighbours than this across the cases, the order may well be a coincidence. */
const leastPairs = 4;

export const sorted = forEachList((list, seen, study) =>
  (study.hints.sorts ? [] : ownFields(list.item)).flatMap((field) => {
    // People list a graph's edges in order out of habit, so that order is not taken as a rule.
    if (ownFields(list.item).length > 1 && countAbove(field, study)) return [];
    const steps = seen.flatMap((occurrence) => stepsIn(occurrence, field));
    const signs = distinct(steps);
    const isOrdered = signs.includes(1) !== signs.includes(-1);
    return isOrdered && steps.length >= leastPairs && !field.isChoice
      ? ruleOf(list, field, signs)
      : [];
  }),
);

const keyOf = (item: Node, field: Field) =>
  valuesIn(item).find(({ form }) => form === field)?.text ?? "";

function compare(a: Node, b: Node, field: Field): number {
  const [x, y] = [keyOf(a, field), keyOf(b, field)];
  return field.range ? Math.sign(Number(x) - Number(y)) || 0 : Number(x > y) - Number(x < y);
}

const stepsIn = ({ children }: Node, field: Field) =>
  children.slice(1).map((item, index) => compare(item, children[index] as Node, field));

function ruleOf(list: List, field: Field, signs: number[]): Rule {
  const direction = signs.includes(1) ? 1 : -1;
  const [verb, opposite] = direction > 0 ? ["rises", "falls"] : ["falls", "rises"];
  return {
    describe: (name) =>
      `${name(field)} ${signs.includes(0) ? `never ${opposite}` : verb} from one to the next`,
    holds: (reading) =>
      occurrences(reading, list).every((occurrence) =>
        stepsIn(occurrence, field).every((sign) => signs.includes(sign)),
      ),
    holdsButForTies: (reading) =>
      occurrences(reading, list).every(
        (occurrence) => !stepsIn(occurrence, field).includes(-direction),
      ),
    repair: (reading) =>
      new Map(
        occurrences(reading, list).map((occurrence) => [
          occurrence,
          occurrence.children.toSorted((a, b) => direction * compare(a, b, field)),
        ]),
      ),
  };
}
