// The pieces into which an output is cut, and the rules by which they are compared.
import type { Comparison, Mismatch } from "#model";

/** A line, a word, or with `only` a match. Their keys are what is compared. */
export interface Unit {
  key: string;
  /** As printed, with its newline. */
  text: string;
  line: number;
}

/** One value of `compare`. */
export interface Mode {
  name: string;
  /** What counts, for an editor's help. */
  about: string;
  noun: "line" | "word" | "number";
  split(output: string): Unit[];
  /** Follows each key in the text that an `only` pattern searches. */
  separator: string;
  /** A part of an output cannot be split without the rest. */
  needsWhole?: boolean;
  /** The keys of comparison that mean nothing beside it. */
  ignores?: ("only" | "tolerance" | "anyOrder" | "last")[];
  /** For a mode whose golden is no output, but something to look for in one. Undefined if that is found. */
  search?(golden: string, output: string, rules: Rules): Mismatch | undefined;
  /** Why this golden cannot be used. */
  mistakeIn?(golden: string): string | undefined;
}

export interface Rules extends Omit<Comparison, "mode"> {
  mode: Mode;
}
