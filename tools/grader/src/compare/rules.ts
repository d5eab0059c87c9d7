// The pieces into which an output is cut, and the rules by which they are compared.
import type { Comparison, Mismatch } from "#model";

/** One line, word or number of an output, or one match of `only`. Units are compared by their keys. */
export interface Unit {
  key: string;
  /** As printed, with its newline. */
  text: string;
  line: number;
}

/** One value of `compare`. */
export interface Mode {
  name: string;
  /** What this mode compares, as shown in an editor's help. */
  about: string;
  noun: "line" | "word" | "number";
  split(output: string): Unit[];
  /** The text that follows each key when an `only` pattern is searched. */
  separator: string;
  /** Whether the mode needs the whole output in order to split it. */
  needsWhole?: boolean;
  /** The comparison keys that have no effect in this mode. */
  ignores?: ("only" | "tolerance" | "anyOrder" | "last")[];
  /**
   * Present for a mode whose golden is a text to search for in the output. It returns undefined if the
   * text is found.
   */
  search?(golden: string, output: string, rules: Rules): Mismatch | undefined;
  /** Why this golden cannot be used. */
  mistakeIn?(golden: string): string | undefined;
}

export interface Rules extends Omit<Comparison, "mode"> {
  mode: Mode;
}
