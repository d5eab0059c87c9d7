// An order between two places, such as thresholds that fall, or an index that stays below a count.

import { distinct } from "../../distinct.ts";
import { type Field, type Form, partsOf, type Range, sizeIdsIn } from "../form.ts";
import type { Reading } from "../read.ts";
import { type Order, type Rule, type RuleFinder, sizeOrTotal } from "./rule.ts";

/** A number, and the lists and options that it lies within. */
interface Placed {
  field: Field;
  around: Form[];
}

const words: Record<string, string> = {
  "-1": "is less than",
  "-1,0": "is at most",
  "0": "equals",
  "0,1": "is at least",
  "1": "is greater than",
  "-1,1": "differs from",
};

export const orders: RuleFinder = ({ form, readings }) => {
  const numbers = placed(form, []);
  const sizeIds = sizeIdsIn(form);
  const isCount = ({ id }: Field) => sizeIds.has(id);
  const found: Order[] = [];
  const isIndex = (field: Field) =>
    found.some((pair) => pair.later === field && sizeOrTotal(pair.earlier, form));
  const uses = (field: Field) =>
    readings.flatMap(({ values }) => values.filter((value) => value.form === field)).length;

  for (const [index, later] of numbers.entries()) {
    for (const earlier of numbers.slice(0, index)) {
      if (!earlier.around.every((outer) => later.around.includes(outer))) continue;
      const pair = { earlier: earlier.field, later: later.field };
      const signs = distinct(readings.flatMap((reading) => signsIn(reading, pair))).sort();
      const [mayFall, mayRise] = [signs.includes(-1), signs.includes(1)];
      const [first, second] = [isCount(pair.earlier), isCount(pair.later)];
      // A command or formula that the cases use only once or twice is too little evidence for a rule.
      let isKept = !(mayFall && mayRise) && uses(pair.later) >= Math.min(3, readings.length);
      // Two sizes are given separately because they may differ. "value > count" is not learned as a
      // rule, since it can hold by chance in a few cases.
      if (first && second)
        isKept &&= !signs.includes(0) && earlier.around.length === later.around.length;
      else if (first || earlier.around.length < later.around.length) isKept &&= !mayRise && !second;
      else if (second) isKept &&= !mayFall;
      // Two indexes are the two ends of an edge.
      else if (isIndex(pair.earlier) && isIndex(pair.later)) isKept ||= `${signs}` === "-1,1";
      if (isKept) found.push({ ...pair, signs });
    }
  }
  return found.filter((order) => !isImplied(order, found)).map(ruleOf);
};

function placed(form: Form, around: Form[]): Placed[] {
  if (form.is === "field") return form.range ? [{ field: form, around }] : [];
  return partsOf(form).flatMap((part) =>
    placed(part, form.is === "sequence" ? around : [...around, part]),
  );
}

function signsIn({ values }: Reading, { earlier, later }: Omit<Order, "signs">): number[] {
  const signs = new Set<number>();
  let latest: number | undefined;
  for (const { form, text } of values) {
    if (form === earlier) latest = Number(text);
    if (form === later && latest !== undefined) signs.add(Math.sign(Number(text) - latest) || 0);
  }
  return [...signs];
}

/**
 * Whether the rule is redundant: a > c follows from a > b and b > c, or from ranges that do not
 * overlap.
 */
function isImplied({ earlier, later, signs }: Order, all: Order[]): boolean {
  const [a, b] = [earlier.range, later.range] as [Range, Range];
  if (a.high < b.low || b.high < a.low) return true;
  const alike = all.filter((other) => `${other.signs}` === `${signs}` && `${signs}` !== "-1,1");
  return alike.some(
    (first) =>
      first.earlier === earlier &&
      alike.some((second) => second.earlier === first.later && second.later === later),
  );
}

const ruleOf = (order: Order): Rule => ({
  order,
  describe: (name) => `${name(order.later)} ${words[`${order.signs}`]} ${name(order.earlier)}`,
  holds: (reading) => signsIn(reading, order).every((sign) => order.signs.includes(sign)),
  holdsButForTies: (reading) =>
    signsIn(reading, order).every((sign) => sign === 0 || order.signs.includes(sign)),
});
