// What an input has that none of the cases has.

import { groupBy } from "@goldleaf/base";
import { distinct } from "../distinct.ts";
import type { Input } from "../input.ts";
import {
  atPlace,
  distances,
  type News,
  news,
  newsOfLength,
  newsOfNumber,
  withoutRepeats,
} from "../news.ts";
import { freeValues } from "../shape/edit.ts";
import { type Field, type Form, fieldsIn, formsIn, listsIn } from "../shape/form.ts";
import { type Hints, roomAbove } from "../shape/hints.ts";
import type { Node, Reading } from "../shape/read.ts";
import type { Rule } from "../shape/rules/rule.ts";
import { leastOf, mostOf } from "../shape/samples.ts";
import type { Shape } from "../shape/shape.ts";
import { wordOrderFinder } from "./word-order.ts";

/**
 * Returns a function that lists an input's news. That function gives undefined for an input that does
 * not fit the shape's layout.
 */
export function newsFinder(shape: Shape, hints: Hints): (input: Input) => News[] | undefined {
  const { samples, form: whole, rules } = shape;
  const values = groupBy(samples.flatMap(freeValues), ({ form }) => form);
  const lists = groupBy(
    samples.flatMap((sample) => sample.lists),
    ({ form }) => form,
  );
  const boundsOf = (sizes: number[]) => ({ least: leastOf(sizes), most: mostOf(sizes) });
  const seen = new Map(
    [...values].map(([field, nodes]) => {
      const sizes = nodes.map(({ text }) => (field.range ? Number(text) : [...text].length));
      return [field, { ...boundsOf(sizes), hasZero: sizes.includes(0) }];
    }),
  );
  const hasSeenTie = samples.some(hasTie);
  const fields = fieldsIn(whole);
  const numbers = fields.filter(({ range }) => range);
  const sentences = listsIn(whole).flatMap(({ separator, item }) =>
    separator === " " ? item : [],
  );
  const ofWords = wordOrderFinder(samples.map(({ root }) => root.text));
  const nameOf = (form: Form) => {
    if (form.is === "list") return "the list";
    if (form.is !== "field") return nameOfCommand(form);
    if (!form.range) return "the text";
    const isInList = listsIn(whole).some((list) => fieldsIn(list).includes(form));
    return isInList ? "an item" : `the ${ordinal(numbers.indexOf(form))} number`;
  };

  function ofValue({ form, text }: Node<Field>): News[] {
    const bounds = seen.get(form);
    if (bounds === undefined || form.isChoice) return [];
    const { range, lengths } = form;
    if (range) {
      const value = Number(text);
      const limit = Math.max(range.high, -range.low);
      const past = newsOfNumber(value, { ...bounds, limit });
      const isNewZero = value === 0 && !bounds.hasZero && past.length === 0;
      const hasOtherDecimals = Number(range.write(value)) !== value;
      return [
        ...(isNewZero ? news(distances.smaller, "a zero") : past),
        ...(hasOtherDecimals ? news(distances.otherKind, "a number with more decimals") : []),
      ];
    }
    const characters = [...text];
    const past = lengths
      ? newsOfLength(
          characters.length,
          { ...bounds, limit: roomAbove(bounds.most, hints) },
          sentences.includes(form) ? "word" : "text",
        )
      : [];
    const isFamiliar =
      form.accepts(text) ||
      (past.length > 0 &&
        (lengths?.shortest !== 1 ||
          characters.every((character, at) =>
            form.accepts(at === 0 ? character : `${text[0]}${character}`),
          )));
    return isFamiliar ? past : [...past, ...news(distances.otherKind, "another kind of character")];
  }

  function ofRule(rule: Rule, reading: Reading): News[] {
    if (rule.holds(reading)) return [];
    if (rule.lengthIn) {
      const most = mostOf(samples.map(rule.lengthIn));
      return newsOfLength(
        rule.lengthIn(reading),
        { least: 0, most, limit: roomAbove(most, hints) },
        "line",
      );
    }
    const distance = rule.holdsButForTies?.(reading) ? distances.tie : distances.brokenRule;
    return news(
      distance,
      `rule ${rules.indexOf(rule)} ${distance}`,
      `in every case, ${rule.describe(nameOf)}, but not here`,
    );
  }

  return (input) => {
    const reading = shape.readInput(input);
    if (reading === undefined || !shape.isConsistent(reading)) return undefined;
    const free = freeValues(reading);
    const hasSeveral =
      distinct(free.flatMap(({ form }) => (form.range ? nameOf(form) : []))).length > 1;
    return withoutRepeats([
      ...free.flatMap((node) =>
        atPlace(
          ofValue(node),
          node.form.id,
          hasSeveral && node.form.range ? nameOf(node.form) : undefined,
        ),
      ),
      ...reading.lists.flatMap(({ form, children }) => {
        const lengths = lists.get(form)?.map((list) => list.children.length);
        const bounds = lengths && { ...boundsOf(lengths), limit: form.size.most };
        return bounds
          ? atPlace(newsOfLength(children.length, bounds, "list"), form.size.tiedTo ?? form.id)
          : [];
      }),
      ...(!hasSeenTie && hasTie(reading) ? news(distances.tie, "two equal numbers") : []),
      ...ofWords(reading.root.text),
      ...rules.flatMap((rule) => ofRule(rule, reading)),
    ]);
  };
}

/** Names a part of the input by the first fixed word in it, such as `print`. */
function nameOfCommand(form: Form): string {
  const word = formsIn(form)
    .map((part) => (part.is === "literal" ? part.text.trim() : ""))
    .find(Boolean);
  return word ? `"${word}"` : "one kind of line";
}

function hasTie(reading: Reading): boolean {
  const numbers = freeValues(reading).flatMap(({ form, text }) => (form.range ? Number(text) : []));
  return distinct(numbers).length < numbers.length;
}

const ordinal = (index: number) =>
  ["first", "second", "third", "fourth", "fifth", "sixth"][index] ?? `${index + 1}th`;
