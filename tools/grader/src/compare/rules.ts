// The pieces into which an output is cut, and the rules by which they are compared.
import type { Comparison } from "#model";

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
  noun: "line" | "word";
  split(output: string): Unit[];
  /** Follows each key in the text that an `only` pattern searches. */
  separator: string;
}

export interface Rules extends Omit<Comparison, "mode"> {
  mode: Mode;
}
