// Pairs the units of two outputs off, whatever their order.
import { groupBy } from "../base/group-by.ts";
import type { Mismatch } from "../model/cause.ts";
import type { DiffRow } from "../model/verdict.ts";
import { rowOf, sample } from "./diff-rows.ts";
import { splitAtNumbers } from "./tolerance.ts";
import { isMatch, nounOf, type Rules, type Unit } from "./units.ts";

/** This many missing units are listed, and as many that should not be there. */
const maxListed = 10;

/** Undefined if every unit has a partner. */
export function compareInAnyOrder(expected: Unit[], actual: Unit[], rules: Rules) {
  const { missing, extra } = unpaired(expected, actual, rules);
  const first = missing[0] ?? extra[0];
  if (first === undefined) return undefined;

  const times = (units: Unit[]) => units.filter((unit) => isMatch(first, unit, rules)).length;
  const counts = {
    noun: nounOf(rules),
    text: sample(first),
    times: times(actual),
    wanted: times(expected),
  };
  const mismatch: Mismatch =
    missing.length > 0
      ? { how: "lacks", ...counts }
      : { how: "surplus", ...counts, line: first.line };
  const diff: DiffRow[] = [
    ...missing.slice(0, maxListed).map((unit) => rowOf("missing", unit, undefined)),
    ...extra.slice(0, maxListed).map((unit) => rowOf("extra", undefined, unit)),
  ];
  const isCut = Math.max(missing.length, extra.length) > maxListed;
  return { mismatch, diff: isCut ? [...diff, { kind: "gap" as const, text: "" }] : diff };
}

function unpaired(expected: Unit[], actual: Unit[], rules: Rules) {
  // Only units that are equal apart from their numbers can be partners.
  const shapeOf = ({ key }: Unit) =>
    rules.tolerance
      ? splitAtNumbers(key, rules)
          .filter((_, i) => i % 2 === 0)
          .join("\0")
      : key;
  const offered = groupBy(actual, shapeOf);
  const paired = new Set<Unit>();
  for (const [shape, wants] of groupBy(expected, shapeOf)) {
    for (const [got, want] of pairUp(wants, offered.get(shape) ?? [], rules))
      paired.add(got).add(want);
  }
  const left = (units: Unit[]) => units.filter((unit) => !paired.has(unit));
  return { missing: left(expected), extra: left(actual) };
}

/** From each actual unit that has a partner to that partner. */
function pairUp(wants: Unit[], gots: Unit[], rules: Rules): Map<Unit, Unit> {
  if (rules.tolerance === undefined) {
    return new Map(gots.slice(0, wants.length).map((got, i) => [got, wants[i] as Unit]));
  }
  // In numerical order, partners nearly always meet.
  const numbers = new Map([...wants, ...gots].map((unit) => [unit, numbersIn(unit, rules)]));
  const order = (a: Unit, b: Unit) =>
    numbers
      .get(a)
      ?.map((n, i) => n - (numbers.get(b)?.[i] ?? 0))
      .find(Boolean) ?? 0;
  const queue = gots.toSorted(order).reverse();
  const partners = new Map<Unit, Unit>();
  const alone: Unit[] = [];
  for (const want of wants.toSorted(order)) {
    const next = () => queue.at(-1) as Unit;
    while (queue.length > 0 && !isMatch(want, next(), rules) && order(next(), want) < 0)
      queue.pop();
    if (queue.length > 0 && isMatch(want, next(), rules)) partners.set(queue.pop() as Unit, want);
    else alone.push(want);
  }

  let failures = 0;
  for (const want of alone) {
    if (failures > maxListed || partners.size === gots.length) break;
    if (!findPartner(want, gots, partners, rules)) failures++;
  }
  return partners;
}

const numbersIn = ({ key }: Unit, rules: Rules) =>
  splitAtNumbers(key, rules)
    .filter((_, i) => i % 2 === 1)
    .map(Number);

/** Gives `start` a partner, by making others change theirs if need be: an augmenting path. */
function findPartner(start: Unit, gots: Unit[], partners: Map<Unit, Unit>, rules: Rules): boolean {
  type Step = { want: Unit; had?: Unit; before?: Step };
  const untried = new Set(gots);
  const seen = new Set<string>();
  const steps: Step[] = [{ want: start }];
  for (const step of steps) {
    if (seen.has(step.want.key)) continue;
    seen.add(step.want.key);
    for (const got of untried) {
      if (!isMatch(step.want, got, rules)) continue;
      untried.delete(got);
      const holder = partners.get(got);
      if (holder !== undefined) {
        steps.push({ want: holder, had: got, before: step });
        continue;
      }
      let free: Unit | undefined = got;
      for (let at: Step | undefined = step; at && free; free = at.had, at = at.before) {
        partners.set(free, at.want);
      }
      return true;
    }
  }
  return false;
}
