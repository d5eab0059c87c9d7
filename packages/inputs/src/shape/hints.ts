// What the solution's source says about its inputs. It is read as plain text, in any language.
import { distinct } from "../distinct.ts";

export interface Hints {
  /** The numbers in the source, starting with those that it compares something with. */
  numbers: number[];
  /** The numbers that the source compares something with. */
  thresholds: number[];
  /** Whether the solution sorts, in which case it does not rely on its input being in order. */
  sorts: boolean;
  /** Whether the solution mentions an empty container, or has an answer for one. */
  handlesEmpty: boolean;
  /**
   * Whether the source has this word in quotes, as it would have a command. Undefined if there is no
   * source.
   */
  quotes?(word: string): boolean;
}

const maxNumbers = 24;

export function hintsFrom(sources: string[]): Hints {
  const text = sources.join("\n");
  const found = (pattern: RegExp, where: string) =>
    [...where.matchAll(pattern)].map((match) => match[1] ?? match[2] ?? "");
  const quoted = /"([^"\n]*)"|'([^'\n]*)'/g;
  const words = new Set(found(quoted, text).map((word) => word.trim().toLowerCase()));
  const code = text.replace(quoted, "");
  const numbers = (pattern: RegExp) => found(pattern, code).map(Number);
  const thresholds = numbers(
    /(?:(?<![<>])[<>]=?|[=!]=|\bcase ) *(-?\d+(?:\.\d+)?)|(?<![\w.])(\d+) *[<>]=?(?![<>])/g,
  );
  return {
    numbers: distinct([...thresholds, ...numbers(/(?<![\w.])(\d+(?:\.\d+)?)/g)]).slice(
      0,
      maxNumbers,
    ),
    thresholds,
    sorts: /\bq?sort(ed)? *\(/.test(code),
    handlesEmpty: /empty|underflow|["'](-1|none|nothing|null|error)/i.test(text),
    quotes: text === "" ? undefined : (word) => words.has(word.toLowerCase()),
  };
}

/**
 * The length of the longest text that fits the solution's next larger buffer, allowing for a newline
 * and a terminating byte.
 */
export function roomAbove(longest: number, { numbers }: Hints): number {
  const sizes = numbers.filter(
    (size) => Number.isInteger(size) && size - 2 > longest && size <= 2000,
  );
  return sizes.length > 0 ? Math.min(...sizes) - 2 : longest;
}
