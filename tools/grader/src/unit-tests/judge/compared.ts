// Describes a failed test of equality: the call, the expected and actual values, and where they differ.

import { cut } from "@goldleaf/base";
import type { TestFailure } from "../frameworks/events.ts";

type Compared = NonNullable<TestFailure["compared"]>;

const maxWhole = 32;
/** How many characters of a long value are shown before the first difference, and how many from there on. */
const [before, after] = [16, 24];

export function describeCompared({ call, isCall, expected, actual }: Compared) {
  const [wanted, got] = [[...expected], [...actual]];
  const found = wanted.findIndex((letter, at) => letter !== got[at]);
  const at = found === -1 ? wanted.length : found;
  const isShort = Math.max(wanted.length, got.length) <= maxWhole;
  const from = isShort || at <= before ? 0 : at - before;
  const part = (letters: string[]) =>
    isShort
      ? letters.join("")
      : `${from > 0 ? "…" : ""}${letters.slice(from, at + after).join("")}${letters.length > at + after ? "…" : ""}`;
  const subject = `\`${cut(call, 80)}\` ${isCall ? "gave" : "is"}`;
  if (expected === actual)
    return {
      said: `${subject} a value that looks like the expected \`${cut(expected, 60)}\`, but is not equal to it`,
      log: "",
    };
  const pointer = `${" ".repeat(at - from + (from > 0 ? 1 : 0))}^ the first difference`;
  const isPlain = Math.max(wanted.length, got.length) <= 6;
  return {
    said: `${subject} \`${part(got)}\`, but the test expects \`${part(wanted)}\``,
    log: isPlain ? "" : `Expected: ${part(wanted)}\nGot:      ${part(got)}\n          ${pointer}`,
  };
}
