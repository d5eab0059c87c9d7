// The shapes of a group's inputs: one for each way in which its cases use files and stdin.

import { groupBy } from "@goldleaf/base";
import type { Input } from "../input.ts";
import { layoutKey, partsOfInput } from "./document.ts";
import type { Hints } from "./hints.ts";
import { Shape } from "./shape.ts";

/**
 * Inputs above `inputKiB` are not learned from. The others are taken smallest first, up to `totalKiB`
 * in all.
 */
const learningLimits = { inputKiB: 16, totalKiB: 128 };

/** With more inputs than this, the search for one odd input is skipped. */
const maxToLeaveOut = 12;

export const inputSize = ({ args, files, stdin }: Input): number =>
  [...files.values()].reduce(
    (sum, { length }) => sum + length,
    stdin.length + args.join(" ").length,
  );

export const isLearnable = (input: Input): boolean =>
  inputSize(input) <= learningLimits.inputKiB * 1024 && partsOfInput(input) !== undefined;

export function learnShapes(inputs: Input[], hints: Hints): Shape[] {
  let left = learningLimits.totalKiB * 1024;
  const studied = inputs
    .filter(isLearnable)
    .sort((a, b) => inputSize(a) - inputSize(b))
    .filter((input) => {
      left -= inputSize(input);
      return left >= 0;
    });
  const sets = groupBy(studied, layoutKey);
  return [...sets.values()].flatMap(
    (alike) => Shape.learn(alike, hints) ?? withoutOddOne(alike, hints) ?? [],
  );
}

/**
 * Learns a shape without one of the inputs, since a case may test the program on junk. What the others
 * share is still safe to use.
 */
function withoutOddOne(inputs: Input[], hints: Hints): Shape | undefined {
  if (inputs.length < 5 || inputs.length > maxToLeaveOut) return undefined;
  const [best] = inputs
    .flatMap((_, index) => Shape.learn(inputs.toSpliced(index, 1), hints) ?? [])
    .sort((a, b) => a.form.bits - b.form.bits);
  return best;
}
