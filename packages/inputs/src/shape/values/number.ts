// Learns a number field. New values keep the sign, the length and the decimals of the samples.

import { distinct } from "../../distinct.ts";
import type { Random } from "../../random.ts";
import { type Field, type Range, remembered } from "../form.ts";
import { isNumber, leastOf, mostOf, type Position } from "../samples.ts";
import { usualLimit } from "./usual-limits.ts";

const maxInt = 2 ** 31 - 1;

export function learnNumber(texts: string[], position: Position): Field | undefined {
  if (!texts.every(isNumber)) return undefined;
  const write = writerFor(texts);
  if (write === undefined) return undefined;
  const seen = texts.map(Number);
  const step = Number(`1e-${mostOf(texts.map(decimalsOf))}`);
  const range: Range = { ...boundsOf(seen, step, position), step, write };
  const inRange = (value: number) => value >= range.low && value <= range.high;
  const written = (values: number[]) => distinct(values.map(write));
  const notable = distinct([0, 1, -1, 2, ...position.hints.numbers]);

  return {
    is: "field",
    id: position.id,
    bits: 10 + texts.length * Math.log2((range.high - range.low) / step + 2),
    pattern: /-?\d+(\.\d+)?/y,
    range,
    describe() {
      const [low, high] = [write(range.low), write(range.high)];
      const noun = step === 1 ? "a whole number" : "a number";
      return low === high ? `the number ${low}` : `${noun} from ${low} to ${high}`;
    },
    accepts: (text) => inRange(Number(text)) && write(Number(text)) === text,
    edges: remembered((wide) => {
      const { low, high } = range;
      const powers = Array.from(
        { length: wide ? 9 : `${Math.floor(high)}`.length },
        (_, n) => 10 ** (n + 1),
      );
      const all = [
        ...[0, 1, -1, low, high, ...notable, 10, -10],
        // A solution that takes a year modulo 100 treats 1100 specially, so multiples of such constants
        // are tried.
        ...notable
          .filter((value) => value > 2 && value < low)
          .flatMap((value) => [1, 2].map((n) => value * (Math.floor(low / value) + n))),
        ...notable.flatMap((value) => [value - step, value + step]),
        ...powers.flatMap((power) => [power, power - 1, power + 1, -power]),
        ...(wide ? [high + step, low - step, 2 * high, maxInt, -maxInt] : []),
      ];
      return written(wide ? all : all.filter(inRange));
    }),
    draw(random, scale, wide) {
      if (!wide && random.chance(0.15)) return write(random.pick(seen));
      const reach = Math.min(maxInt, Math.max(1000, range.high ** 2));
      const beyond = {
        ...range,
        low: random.chance(0.7) ? 0 : -reach,
        high: Math.max(reach, range.high),
      };
      return write(drawIn(wide ? beyond : range, random, scale));
    },
    nudge(text, random) {
      const value = Number(text);
      const near = [value + step, value - step, -value, value * 10, value * 2, Math.trunc(value)];
      return write(random.pick([...near.filter(inRange), range.high]));
    },
    simpler(text) {
      const value = Number(text);
      const digits = `${Math.trunc(Math.abs(value))}`;
      const sign = Math.sign(value);
      const shorter = [...digits].map((_, at) =>
        Number(digits.slice(0, at) + digits.slice(at + 1)),
      );
      const steps = [1, 2, 3, 4, 5, 6].map((n) => value - Math.trunc(value / 2 ** n));
      const round = [10 ** (digits.length - 1), Number(digits[0]) * 10 ** (digits.length - 1)];
      const all = [0, 1, range.low, sign, 2, -value, Math.trunc(value), ...steps, value - sign];
      const candidates = [...all, ...[...shorter, ...round].map((size) => sign * size)];
      // Shorter is simpler, then nearer to zero.
      const rank = (a: string, b: string) =>
        a.length - b.length || Math.abs(Number(a)) - Math.abs(Number(b));
      return written(candidates)
        .filter((candidate) => rank(candidate, text) < 0)
        .sort(rank);
    },
  };
}

const decimalsOf = (text: string) => text.split(".")[1]?.length ?? 0;

/** Writes a number as the samples are written. Undefined if their leading zeros follow no rule. */
function writerFor(texts: string[]): ((value: number) => string) | undefined {
  const decimals = texts.map(decimalsOf);
  const [fewest, most] = [leastOf(decimals), mostOf(decimals)];
  if (texts.some((text) => /^-?0\d/.test(text))) {
    const isPadded = texts.every((text) => /^\d\d$/.test(text));
    return isPadded ? (value) => value.toFixed(0).padStart(2, "0") : undefined;
  }
  const spareZeros = new RegExp(`(?<=\\.\\d{${fewest},})0+$`);
  return (value) => {
    const fixed = (Number(value.toFixed(most)) || 0).toFixed(most);
    return fixed.replace(spareZeros, "").replace(/\.$/, "");
  };
}

function boundsOf(seen: number[], step: number, { repeats, hints }: Position) {
  const [least, most] = [leastOf(seen), mostOf(seen)];
  const kinds = distinct(seen).length;
  const isSmall = step === 1 && least >= 0 && most < 10;
  // A digit that never changes is likely to be a mode, and a few that recur are likely to be codes.
  const isFixed = kinds === 1 && seen.length >= 3;
  const isCode = kinds === most - least + 1 && seen.length >= (repeats ? 5 : 3) * kinds;
  if (isSmall && (isFixed || isCode)) return { low: least, high: most };

  const length = (value: number) => `${Math.floor(Math.abs(value))}`.length;
  const reach = Math.max(most, -least);
  // The solution has a branch for such a number, so the number is meant to be a legal input.
  const tested = hints.thresholds.filter((value) => length(value + 1) === length(reach));
  const limit = Math.max(usualLimit(reach), ...tested.map((value) => value + 1));
  if (least < 0) return { low: -limit, high: most < 0 ? -step : most === 0 ? 0 : limit };
  if (least === 0) return { low: 0, high: limit };
  const keepsLength = !repeats && kinds >= 3 && least >= 10 && length(least) === length(most);
  return { low: keepsLength ? 10 ** (length(least) - 1) : least < 1 ? step : 1, high: limit };
}

/** Draws short numbers as often as long ones, because most special cases involve short ones. */
export function drawIn({ low, high, step }: Range, random: Random, scale: number): number {
  const nearest = Math.min(Math.max(0, low), high);
  const widest = Math.max(high - nearest, nearest - low, 1);
  const exponent = random.chance(0.3) ? 1 : random.int(1, 100) / 100;
  const reach = Math.max(4, widest ** Math.min(1, exponent * (0.4 + scale)));
  const unit = step < 1 && random.chance(0.25) && high - low >= 2 ? 1 : step;
  const ends = [Math.max(low, nearest - reach), Math.min(high, nearest + reach)] as const;
  const capped = (units: number) => Math.max(-1e15, Math.min(1e15, units));
  return unit * random.int(Math.ceil(capped(ends[0] / unit)), Math.floor(capped(ends[1] / unit)));
}
