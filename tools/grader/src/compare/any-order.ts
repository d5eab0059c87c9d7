// Compares two outputs by pairing their units, in any order.

import { groupBy } from "@goldleaf/base";
import type { DiffRow, Mismatch } from "#model";
import { rowOf, sample } from "./diff-rows.ts";
import { pairNearPoints } from "./pair-near-points.ts";
import type { Rules, Unit } from "./rules.ts";
import { splitAtNumbers } from "./tolerance.ts";
import { isMatch, nounOf } from "./units.ts";

/** The most missing units to list, and the most extra ones. */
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
          // A number too large to compute with matches only its own text.
          .map((part, i) => (i % 2 === 1 && Number.isFinite(Number(part)) ? "" : part))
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

/** Maps each actual unit that has a partner to its expected unit. */
function pairUp(wants: Unit[], gots: Unit[], rules: Rules): Map<Unit, Unit> {
  if (rules.tolerance === undefined) {
    return new Map(gots.slice(0, wants.length).map((got, i) => [got, wants[i] as Unit]));
  }
  const pointOf = (unit: Unit) => ({ unit, numbers: numbersIn(unit, rules) });
  const pairs = pairNearPoints(wants.map(pointOf), gots.map(pointOf), rules.tolerance, maxListed);
  return new Map([...pairs].map(([got, want]) => [got.unit, want.unit]));
}

const numbersIn = ({ key }: Unit, rules: Rules) =>
  splitAtNumbers(key, rules)
    .filter((_, i) => i % 2 === 1)
    .map(Number)
    .filter(Number.isFinite);
