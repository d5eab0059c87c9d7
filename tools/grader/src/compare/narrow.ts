// Cutting 50 MB into lines takes gigabytes. So large outputs are compared a window at a time, and only
// the window around the first difference is looked at closely.

import { decodeOutput, MiB } from "@goldleaf/base";
import { firstDifference } from "./diff-rows.ts";
import type { Rules, Unit } from "./rules.ts";
import { isMatch, unitsOf } from "./units.ts";

const windowLines = 2000;
/** A difference must have this many units after it in its window, for a diff to show. */
const margin = 600;
/** This many units before the difference are kept too. */
const context = 3;

/**
 * Whether these outputs can be compared a window at a time. Some comparisons need the whole output at
 * once.
 */
export const canNarrow = (
  golden: Buffer,
  actual: Buffer,
  { mode, only, last, anyOrder }: Rules,
): boolean =>
  golden.length + actual.length > MiB &&
  only === undefined &&
  last === undefined &&
  !anyOrder &&
  !mode.needsWhole;

/** Reads one output, from the start of some line on. */
class Reader {
  readonly #bytes: Buffer;
  readonly #rules: Rules;
  at = 0;
  /** How many lines come before `at`. */
  #lines = 0;
  /** What has been read and not yet compared. */
  units: Unit[] = [];

  constructor(bytes: Buffer, rules: Rules) {
    this.#bytes = bytes;
    this.#rules = rules;
  }

  get isAtEnd(): boolean {
    return this.at === this.#bytes.length;
  }

  fill(): void {
    while (!this.isAtEnd && this.units.length < windowLines) {
      const [from, base] = [this.at, this.#lines];
      // A blank line counts only if more follows, so a window never ends in one.
      for (let isBlank = true; !this.isAtEnd && (isBlank || this.#lines < base + windowLines); ) {
        const start = this.at;
        this.at = this.#bytes.indexOf(10, start) + 1 || this.#bytes.length;
        isBlank =
          ++this.#lines >= base + windowLines &&
          this.#bytes.toString("utf8", start, this.at).trim() === "";
      }
      for (const unit of unitsOf(decodeOutput(this.#bytes.subarray(from, this.at)), this.#rules))
        this.units.push({ ...unit, line: base + unit.line });
    }
  }

  /** Passes over whole lines. */
  skip(bytes: number, lines: number): void {
    this.at += bytes;
    this.#lines += lines;
  }
}

/** Returns the units of both outputs around their first difference. */
export function narrowed(golden: Buffer, output: Buffer, rules: Rules) {
  const [want, got] = [new Reader(golden, rules), new Reader(output, rules)];
  const { bytes, lines } = sameStart(golden, output);
  for (const reader of [want, got]) reader.skip(bytes, lines);
  for (;;) {
    want.fill();
    got.fill();
    const first = firstDifference(want.units, got.units, (a, b) => isMatch(a, b, rules));
    const isEnough = ({ isAtEnd, units }: Reader) => isAtEnd || units.length - first >= margin;
    if (isEnough(want) && isEnough(got)) return { expected: want.units, actual: got.units };
    for (const reader of [want, got]) reader.units.splice(0, first - context);
  }
}

const block = 65_536;

/**
 * Finds the whole lines at the start that are byte-for-byte equal, stopping one block before the first
 * difference.
 */
function sameStart(a: Buffer, b: Buffer) {
  let same = 0;
  const isSame = (from: number) =>
    a.subarray(from, from + block).equals(b.subarray(from, from + block));
  while (same + block <= a.length && isSame(same)) same += block;
  const bytes = same <= block ? 0 : a.lastIndexOf(10, same - block) + 1;
  let lines = 0;
  for (let at = 0; at < bytes; at++) if (a[at] === 10) lines++;
  return { bytes, lines };
}
