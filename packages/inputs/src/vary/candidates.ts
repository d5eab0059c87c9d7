// Generates the new inputs to try from the seed. Edge cases come first, and then random inputs and changed
// cases, from small to large.

import { digest } from "@goldleaf/base";
import type { Input } from "../input.ts";
import { Random } from "../random.ts";
import { inputSize, isLearnable } from "../shape/learn.ts";
import type { Shape } from "../shape/shape.ts";
import { changedCase } from "./changes.ts";
import { draw } from "./draw.ts";
import { extremeSizes, shortScripts, tiePatterns, uniformValues, valueEdges } from "./edges.ts";
import { rawChange } from "./raw-changes.ts";
import { dealtLines, sharesLines, sharingEdges } from "./shared-files.ts";
import { randomStyle } from "./styles.ts";

const edgeFinders = [
  extremeSizes,
  valueEdges,
  tiePatterns,
  uniformValues,
  shortScripts,
  sharingEdges,
];

/** At most this share of the inputs are edges. */
const edgeShare = 0.5;
/** A shape with few possible inputs is abandoned after this many duplicates in a row. */
const maxMisses = 400;

export interface Plan {
  shapes: Shape[];
  /** The given cases, which are not generated again. */
  inputs: Input[];
  seed: string;
  /** A validator will judge each one, so they may go beyond the shape's rules. */
  hasValidator: boolean;
}

/** Returns a function that gives the next `count` inputs at each call, or fewer once they run out. */
export function candidatesFor({
  shapes,
  inputs,
  seed,
  hasValidator,
}: Plan): (count: number) => Input[] {
  const random = new Random(seed);
  const seen = new Set(inputs.map((input) => digest(input)));
  const texts = inputs.filter(isLearnable);
  const isNew = (input: Input | undefined): input is Input =>
    input !== undefined &&
    isLearnable(input) &&
    !seen.has(digest(input)) &&
    Boolean(seen.add(digest(input)));
  const inputOf = (shape: Shape, made: string, wide: boolean) => {
    const document = shape.repaired(made);
    return wide || shape.accepts(shape.read(document)) ? shape.inputOf(document) : undefined;
  };
  // Each shape gets inputs in proportion to its cases.
  const weighted = shapes.flatMap((shape) => shape.samples.map(() => shape));
  const dealing = new Set(shapes.filter(sharesLines));

  const edges = inTurns(
    shapes.flatMap((shape) =>
      edgeFinders.map(function* (find) {
        for (const document of find(shape, random, hasValidator)) {
          const input = inputOf(shape, document, hasValidator);
          if (isNew(input)) yield input;
        }
      }),
    ),
  );

  function change(scale: number): Input | undefined {
    const shape = random.pick(weighted);
    if (hasValidator && texts.length > 0 && (!shape || random.chance(0.1)))
      return rawChange(texts, random);
    if (shape === undefined) return undefined;
    const wide = hasValidator && random.chance(0.35);
    if (dealing.has(shape) && random.chance(0.5))
      return inputOf(shape, dealtLines(shape, random, scale), hasValidator);
    const isFresh = random.chance(0.6);
    const made = isFresh
      ? draw(shape, randomStyle(random, scale, wide), wide)
      : changedCase({ shape, random, wide }, scale);
    return inputOf(shape, made, wide);
  }

  return (count) => {
    const first: Input[] = [];
    while (first.length < Math.ceil(edgeShare * count)) {
      const next = edges.next();
      if (next.done) break;
      first.push(next.value);
    }
    const rest: Input[] = [];
    for (let misses = 0; first.length + rest.length < count && misses < maxMisses; ) {
      const input = change(Math.min(1, (rest.length + 1) / (count - first.length) + misses / 50));
      misses = isNew(input) && rest.push(input) ? 0 : misses + 1;
    }
    return [first, rest].flatMap((some) => some.sort((a, b) => inputSize(a) - inputSize(b)));
  };
}

/** Yields one item from each source in turn, until all are used up. */
function* inTurns<T>(sources: Iterator<T>[]): Generator<T> {
  for (let left = sources; left.length > 0; ) {
    const nexts = left.map((source) => source.next());
    for (const next of nexts) if (!next.done) yield next.value;
    left = left.filter((_, index) => !nexts[index]?.done);
  }
}
