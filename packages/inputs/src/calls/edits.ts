// Changes a script of calls: to make it smaller when shrinking, or to break the learned rules for a
// question to staff.
import { digest } from "@goldleaf/base";
import { distinct } from "../distinct.ts";
import { distanceOf } from "../news.ts";
import { Random } from "../random.ts";
import { type Attempt, type Budget, Search } from "../search.ts";
import type { Hints } from "../shape/hints.ts";
import {
  isNumber,
  keyOfValue,
  type Script,
  scalarsIn,
  sizeOfScript,
  type Value,
  valuesIn,
} from "./call.ts";
import type { Usage } from "./usage.ts";

/**
 * Returns a copy of the script in which each value is replaced by what `change` returns for it, if
 * anything.
 */
function mapped(
  script: Script,
  change: (value: Value, place: number) => Value | undefined,
): Script {
  let place = 0;
  const visit = (value: Value): Value => {
    const changed = change(value, place++);
    if (changed) place += valuesIn(value).length - 1;
    return changed ?? (value.items ? { ...value, items: value.items.map(visit) } : value);
  };
  return script.map((call) => ({ ...call, args: call.args.map(visit) }));
}

const allValuesIn = (script: Script) => script.flatMap(({ args }) => args.flatMap(valuesIn));
const withValue = (script: Script, at: number, value: Value) =>
  mapped(script, (_, place) => (place === at ? value : undefined));
const asNumber = (model: Value, number: number): Value => ({
  ...model,
  text: `${number}${model.kind === "float" && Number.isInteger(number) ? ".0" : ""}`,
});

/** Yields `items` without each half, then without each quarter, and so on. */
function* withoutParts<T>(items: T[]): Generator<T[]> {
  for (let size = items.length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2))
    for (let at = 0; at < items.length; at += size) yield items.toSpliced(at, size);
}

function simpler(value: Value): Value[] {
  const { kind, type, text = "", items } = value;
  if (items)
    return type === "entry"
      ? []
      : [...withoutParts(items)].map((some) => ({ ...value, items: some }));
  if (kind === "text") {
    const texts = [
      ...(type === "char" ? [] : [...withoutParts([...text])].map((some) => some.join(""))),
      text.replace(/[a-z]/g, "a"),
      text.replace(/\d/g, "1"),
    ];
    return texts
      .filter((shorter) => shorter.length < text.length || shorter < text)
      .map((shorter) => ({ ...value, text: shorter }));
  }
  const number = isNumber(value) ? Number(text) : 0;
  const all = [
    0,
    1,
    -1,
    2,
    -number,
    Math.trunc(number),
    ...[10, 2, 4 / 3].map((part) => Math.trunc(number / part)),
    number - Math.sign(number),
  ];
  return distinct(all)
    .filter(
      (candidate) =>
        Math.abs(candidate) < Math.abs(number) || (candidate === -number && candidate > 0),
    )
    .map((candidate) => asNumber(value, candidate + 0));
}

function* smallerScripts(script: Script): Generator<Script> {
  const [first, ...methods] = script;
  for (const some of withoutParts(methods)) if (first) yield [first, ...some];
  const values = allValuesIn(script);
  const edits = values.flatMap((value, at) =>
    simpler(value).map((other) => ({ at, value, other })),
  );
  const shorter = edits.filter(({ value }) => value.items || value.kind === "text");
  for (const { at, other } of shorter) yield withValue(script, at, other);
  // Many bugs depend only on the order of the numbers, and not on their values.
  const order = distinct(
    scalarsIn(values)
      .filter(isNumber)
      .map(({ text }) => Number(text)),
  ).sort((a, b) => a - b);
  const ranked = mapped(script, (value) =>
    isNumber(value) ? asNumber(value, order.indexOf(Number(value.text)) + 1) : undefined,
  );
  if (sizeOfScript(ranked) < sizeOfScript(script)) yield ranked;
  // Equal values are changed together, because the failure may depend on their being equal.
  for (const { value, other } of edits.filter(({ value }) => !value.items))
    yield mapped(script, (part) =>
      !part.items && part.type === value.type && keyOfValue(part) === keyOfValue(value)
        ? other
        : undefined,
    );
  for (const { at, value, other } of edits) if (isNumber(value)) yield withValue(script, at, other);
  // Some lists can only be shortened together with another list, or with the number that gives their
  // length.
  for (const { at, value, other } of shorter.slice(0, 20))
    for (const second of edits
      .filter((other) => other.at >= at + valuesIn(value).length)
      .slice(0, 12))
      yield withValue(withValue(script, second.at, second.other), at, other);
}

/**
 * Shrinks a script with the same search that shrinks inputs. `batch` attempts are made at once, so that
 * one process can run them all.
 */
export async function shrinkScript<T>(
  script: Script,
  attempt: (script: Script) => Promise<Attempt<T>>,
  budget: Budget,
  batch: number,
  isLegal: (script: Script) => boolean,
): Promise<T | undefined> {
  const search = new Search<T, Script>(script, attempt, { budget, workers: batch, isLegal });
  while ((await search.takeFirst(smallerScripts(search.input))) !== undefined);
  return search.smallest;
}

function widened(value: Value, { numbers }: Hints, random: Random): Value | undefined {
  const { kind, type, text = "", items } = value;
  const sizes = numbers
    .filter((size) => Number.isInteger(size) && size > 8 && size <= 300)
    .map((size) => size + 1);
  const cycled = <T>(some: T[]) =>
    Array.from(
      { length: some.length && random.pick([2 * some.length + 1, 12, 40, ...sizes]) },
      () => random.pick(some),
    );
  if (isNumber(value)) {
    const number = Number(text);
    return asNumber(
      value,
      random.pick([
        0,
        -1,
        -number,
        number * 10 + random.int(0, 9),
        number + 10,
        random.pick([...numbers, 2]) + random.int(0, 1),
      ]) + 0,
    );
  }
  if (kind === "text") {
    const swapped = [...text]
      .toSpliced(random.int(0, text.length - 1), 1, random.pick([..."aZ5 -."]))
      .join("");
    return {
      ...value,
      text:
        type === "char"
          ? swapped
          : random.pick([
              "",
              cycled([...text]).join(""),
              swapped,
              text.toUpperCase(),
              `${text} ${text}`,
            ]),
    };
  }
  if (items === undefined || type === "entry") return undefined;
  return {
    ...value,
    items:
      kind === "list"
        ? random.pick([
            [],
            random.shuffled(items),
            cycled(items),
            [...items, ...items.slice(-1)],
            [...items.slice(0, 1), ...items],
          ])
        : [],
  };
}

/**
 * Makes up to `count` different scripts, the smallest first. They keep to the learned rules, or with
 * `beyond` each breaks exactly one.
 */
export function scriptsFor(
  usage: Usage,
  hints: Hints,
  seed: string,
  count: number,
  beyond = false,
): Script[] {
  const random = new Random(`${seed} ${beyond}`);
  const found = new Map<string, Script>();
  const small = beyond
    ? []
    : usage.smallScripts.filter((script) => usage.newsIn(script).length === 0);
  for (const script of small.slice(0, count / 2)) found.set(digest(script), script);
  for (let tries = 0; tries < 4 * count && found.size < count; tries++) {
    const isFree = beyond && random.chance(0.3);
    let script = usage.draw(random, Math.min(1, tries / count), isFree);
    const values = allValuesIn(script);
    const at = random.int(0, values.length - 1);
    const other =
      beyond && values[at] && !(isFree && script.length > 1) && widened(values[at], hints, random);
    if (other) script = withValue(script, at, other);
    if (usage.newsIn(script).length === Number(beyond)) found.set(digest(script), script);
  }
  return [...found.values()].sort((a, b) => sizeOfScript(a) - sizeOfScript(b));
}

/**
 * The smallest changes to a value. For a number: zero, one, a step up or down, and the opposite sign.
 * For a list or text: the shortest ones, and one with a repeat.
 */
function leastChanged(value: Value): Value[] {
  const { kind, type, text = "", items } = value;
  const number = Number(text);
  if (isNumber(value))
    return [0, 1, number + 1, number - 1, -number].map((other) => asNumber(value, other + 0));
  if (kind === "text" && type !== "char")
    return [0, 1, 2].map((length) => ({ ...value, text: [...text].slice(0, length).join("") }));
  if (kind !== "list" || items === undefined) return [];
  const lists = [
    [],
    items.slice(0, 1),
    items.slice(0, 2),
    [...items, ...items.slice(-1)],
    [...items.slice(0, 1), ...items],
  ];
  return lists.map((some) => ({ ...value, items: some }));
}

/**
 * Makes up to `count` scripts that break the rules slightly: the smallest scripts, and the tests' own
 * with one value changed.
 */
export function nearScripts(usage: Usage, count: number): Script[] {
  const own = usage.scripts.toSorted((a, b) => sizeOfScript(a) - sizeOfScript(b)).slice(0, 6);
  const changed = own.flatMap((script) =>
    allValuesIn(script)
      .slice(0, 8)
      .flatMap((value, at) => leastChanged(value).map((other) => withValue(script, at, other))),
  );
  return [
    ...new Map(
      [...usage.smallScripts, ...changed].map((script) => [digest(script), script]),
    ).values(),
  ]
    .map((script) => ({ script, distance: distanceOf(usage.newsIn(script)) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, count)
    .map(({ script }) => script);
}
