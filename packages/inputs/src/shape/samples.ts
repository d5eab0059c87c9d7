// What the learners of shapes are given.
import type { Form } from "./form.ts";
import type { Hints } from "./hints.ts";

/** A line of a case, or a piece of one. */
export interface Sample {
  text: string;
  /** The index of the case that the sample comes from. */
  source: number;
  /** The earlier values that could give the sample's size, by id. */
  sizes: Sizes;
}

/** The length is kept in an object, so that it can be filled in after the list has been read. */
export type Sizes = ReadonlyMap<string, { value: number; isList?: boolean }>;

/** Where in an input some samples stand. */
export interface Position {
  id: string;
  /** The characters that end a value here, besides the end of the line. */
  stops: string;
  /** Whether the position is within a list, so that one case can have many samples of it. */
  repeats: boolean;
  hints: Hints;
}

/** Undefined if the samples do not have this shape. */
export type Learner = (samples: Sample[], position: Position) => Form | undefined;

/** A learner that hands the pieces of its samples on to `learn`. */
export type LineShape = (samples: Sample[], position: Position, learn: Learner) => Form | undefined;

export const textsOf = (samples: Sample[]): string[] => samples.map(({ text }) => text);

export const within = (position: Position, part: string | number, stops = ""): Position => ({
  ...position,
  id: `${position.id}.${part}`,
  stops: position.stops + stops,
});

export const isNumber = (text: string): boolean => /^-?\d{1,15}(\.\d{1,9})?$/.test(text);

export const isCount = (text: string): boolean => /^\d{1,7}$/.test(text);

// Spreading a long list into Math.min would overflow the stack.
export const leastOf = (values: number[]) => values.reduce((a, b) => Math.min(a, b), Infinity);

export const mostOf = (values: number[]) => values.reduce((a, b) => Math.max(a, b), -Infinity);
