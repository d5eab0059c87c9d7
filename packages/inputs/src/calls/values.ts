// Learns the pattern of any values: scalars, records, and lists, sets and maps of those.
import { groupBy } from "@goldleaf/base";
import { distinct } from "../distinct.ts";
import { distances, news, newsOfLength } from "../news.ts";
import { leastOf, mostOf } from "../shape/samples.ts";
import { compareValues, keyOfValue, lengthOfValue, type Value } from "./call.ts";
import type { Dice, Learn, Pattern } from "./pattern.ts";
import { learnNumbers, learnTexts, oneOf } from "./scalars.ts";

export const learnValues: Learn = (values, hints) => {
  const kinds = [...groupBy(values, ({ kind }) => kind)].map(([kind, same]) => {
    const learn = {
      int: learnNumbers,
      float: learnNumbers,
      text: learnTexts,
      atom: oneOf,
      opaque: oneOf,
      list: learnItems,
      set: learnItems,
      map: learnItems,
    }[kind];
    return { kind, pattern: learn(same, hints) };
  });
  const newsIn: Pattern["newsIn"] = (value) =>
    kinds.find(({ kind }) => kind === value.kind)?.pattern.newsIn(value) ??
    news(distances.brokenRule, "a value of another type");
  return {
    describe: () => kinds.map(({ pattern }) => pattern.describe()).join(", or "),
    newsIn,
    draw(dice) {
      const { random, earlier, reuse } = dice;
      const model = random.pick(values);
      const again = random.chance(reuse)
        ? random.pick(earlier.filter(({ type }) => type === model.type))
        : undefined;
      const value =
        again && newsIn(again).length === 0
          ? again
          : (kinds.find(({ kind }) => kind === model.kind)?.pattern.draw(dice) ?? model);
      if (!value.items) earlier.push(value);
      return value;
    },
  };
};

const itemsOf = ({ items = [] }: Value) => items;

/** Short tuples of one length, and maps that all have the same keys, have a pattern for each field. */
const learnItems: Learn = (values, hints) => {
  const [model] = values as [Value];
  const size = itemsOf(model).length;
  const outlineOf = (value: Value) =>
    itemsOf(value)
      .map((item) => (value.kind === "map" ? keyOfValue(itemsOf(item)[0] as Value) : ""))
      .join();
  const isAlike =
    size > 0 &&
    values.every(
      (value) => outlineOf(value) === outlineOf(model) && itemsOf(value).length === size,
    );
  const isMixed = distinct(itemsOf(model).map(({ kind }) => kind)).length > 1;
  const isRecord =
    isAlike &&
    (model.kind === "map"
      ? values.length > 1
      : model.type === "entry" ||
        (model.kind === "list" && size <= 4 && (isMixed || model.type === "tuple")));
  if (!isRecord) return learnList(values, hints);
  const fields = itemsOf(model).map((item, at) => {
    const column = values.map((value) => itemsOf(value)[at] as Value);
    return model.kind === "map"
      ? record(item, [
          oneOf(itemsOf(item).slice(0, 1)),
          learnValues(
            column.map((pair) => itemsOf(pair)[1] as Value),
            hints,
          ),
        ])
      : learnValues(column, hints);
  });
  return record(model, fields);
};

const record = (model: Value, fields: Pattern[]): Pattern => ({
  describe: () =>
    `(${fields.map((field) => field.describe()).join(model.type === "entry" ? ": " : "; ")})`,
  newsIn: (value) =>
    itemsOf(value).length === fields.length
      ? fields.flatMap((field, at) => field.newsIn(itemsOf(value)[at] as Value))
      : news(distances.brokenRule, "a record with other fields"),
  draw: (dice) => ({ ...model, items: fields.map((field) => field.draw(dice)) }),
});

/** A property that every list in the tests has, such as being sorted. */
interface Habit {
  about: string;
  broken: string;
  distance: number;
  holds(items: Value[]): boolean;
  fix(items: Value[]): Value[];
}

/** `part` selects what to look at: the whole item, or one of its fields. */
function habitsOf(part: (item: Value) => Value, name: string): Habit[] {
  const sorted = (sign: number, about: string): Habit => ({
    about: about + name,
    broken: "a list that is not sorted",
    distance: distances.brokenRule,
    holds: (items) =>
      items
        .slice(1)
        .every((item, at) => sign * compareValues(part(items[at] as Value), part(item)) <= 0),
    fix: (items) => items.toSorted((a, b) => sign * compareValues(part(a), part(b))),
  });
  const withoutRepeats = (items: Value[]) =>
    [...groupBy(items, (item) => keyOfValue(part(item))).values()].map(([first]) => first as Value);
  return [
    {
      about: `no repeats${name}`,
      broken: "a repeated item",
      distance: distances.tie,
      holds: (items) => withoutRepeats(items).length === items.length,
      fix: withoutRepeats,
    },
    sorted(1, "sorted"),
    sorted(-1, "sorted downwards"),
  ];
}

const sameWidths: Habit = {
  about: "all of one length",
  broken: "rows of different lengths",
  distance: distances.brokenRule,
  holds: (items) => distinct(items.map(lengthOfValue)).length <= 1,
  fix(items) {
    const width = leastOf(items.map((item) => lengthOfValue(item) ?? 0));
    return items.map((item) =>
      item.items
        ? { ...item, items: item.items.slice(0, width) }
        : { ...item, text: item.text?.slice(0, width) },
    );
  },
};

const learnList: Learn = (values, hints) => {
  const lists = values.map(itemsOf);
  const all = lists.flat();
  const lengths = lists.map(({ length }) => length);
  const most = mostOf(lengths);
  const isFixed = leastOf(lengths) === most && distinct(values.map(keyOfValue)).length >= 3;
  const least = isFixed ? most : Math.min(1, leastOf(lengths));
  const item = all.length > 0 ? learnValues(all, hints) : undefined;
  const widths = distinct(all.map(({ items }) => items?.length));
  const fields =
    widths.length === 1 && (widths[0] ?? 9) <= 4
      ? Array.from({ length: widths[0] ?? 0 }, (_, at) => at)
      : [];
  const { kind } = values[0] as Value;
  const candidates = [
    ...(all.every((list) => lengthOfValue(list) !== undefined) ? [sameWidths] : []),
    ...fields.flatMap((at) =>
      habitsOf((element) => itemsOf(element)[at] ?? element, ` in field ${at + 1}`),
    ),
    ...habitsOf((element) => element, ""),
  ];
  const habits = candidates.filter(
    ({ about, holds }) =>
      most > 1 && lists.every(holds) && (kind === "list" || !about.startsWith("sorted")),
  );
  return {
    describe: () =>
      `a ${distinct(values.map(({ type }) => type)).join(" or ")} of ${least === most ? most : `${least} to ${most}`} items${item ? `, each ${item.describe()}` : ""}${habits.length > 0 ? ` (${habits.map(({ about }) => about).join(", ")})` : ""}`,
    newsIn: (value) => [
      ...newsOfLength(itemsOf(value).length, { least, most }, "list"),
      ...itemsOf(value).flatMap((element) => item?.newsIn(element) ?? []),
      ...habits
        .filter(({ holds }) => !holds(itemsOf(value)))
        .flatMap(({ broken, distance }) => news(distance, broken)),
    ],
    draw(dice: Dice) {
      const { random, scale } = dice;
      // Bugs with repeated items often need several repeats, which random drawing seldom gives.
      const isDoubled = random.chance(0.25);
      const usual = random.int(
        least,
        Math.min(most, least + 3 + Math.ceil(scale * Math.min(most, 20))),
      );
      const length = random.chance(isDoubled ? 0.7 : scale / 5) ? most : usual;
      const fresh = item
        ? Array.from({ length: isDoubled ? Math.ceil(length / 2) : length }, () => item.draw(dice))
        : [];
      const drawn = isDoubled ? random.shuffled([...fresh, ...fresh]).slice(0, length) : fresh;
      return {
        ...random.pick(values),
        items: habits.reduce((items, { fix }) => fix(items), drawn),
      };
    },
  };
};
