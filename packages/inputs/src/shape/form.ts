// A form is a small grammar for an input, learned from cases. It can read a text, and make new ones.
import type { Random } from "../random.ts";

export type Form = Field | Literal | Sequence | List | Either;

interface Learned {
  /**
   * The number of bits needed to encode the form and its samples. If two forms fit, the one with fewer
   * bits is chosen.
   */
  bits: number;
}

/** One value, such as a number or a word. */
export interface Field extends Learned {
  is: "field";
  /** The name by which a list's size may refer to it. */
  id: string;
  /** A sticky pattern that finds where the value ends. It also matches values that `accepts` rejects. */
  pattern: RegExp;
  /** Present if the value is a number. */
  range?: Range;
  /** Whether the value is one of a few fixed words. */
  isChoice?: boolean;
  describe(): string;
  accepts(text: string): boolean;
  /** Present if the value is free text. */
  lengths?: { shortest: number; longest: number };
  /**
   * The values that programs most often handle wrongly. `wide` adds some outside the rules, for a
   * validator to judge.
   */
  edges(wide: boolean): string[];
  /** `scale` goes from 0 for the smallest values to 1 for any. */
  draw(random: Random, scale: number, wide: boolean): string;
  /** The value, slightly changed. */
  nudge(text: string, random: Random): string;
  /** Simpler values, the simplest first. */
  simpler(text: string): string[];
}

/** Caches a field's edge values. */
export function remembered(edges: Field["edges"]): Field["edges"] {
  const known = new Map<boolean, string[]>();
  return (wide) => known.get(wide) ?? (known.set(wide, edges(wide)).get(wide) as string[]);
}

export interface Range {
  low: number;
  high: number;
  /** The least difference between two values: 1, or 0.01 for two decimals. */
  step: number;
  write(value: number): string;
}

export interface Literal extends Learned {
  is: "literal";
  text: string;
}

export interface Sequence extends Learned {
  is: "sequence";
  parts: Form[];
}

/** Items within a line, or whole lines and blocks of lines. */
export interface List extends Learned {
  is: "list";
  id: string;
  item: Form;
  /** Undefined if the items are lines, each with its own newline. */
  separator?: string;
  size: Size;
  /** The list ends before this text. */
  until?: string;
  /** The list ends this many lines, or items, before the end. */
  leaves?: number;
}

export interface Size {
  least: number;
  most: number;
  /** The id of the number, or of the other list, that says how many items there are. */
  tiedTo?: string;
  /** The list's length minus that number. For example, a tree of n nodes has n - 1 edges. */
  offset: number;
  /**
   * Whether the size depends on other numbers in a way that new inputs cannot reproduce, such as their
   * product.
   */
  isTangled?: boolean;
}

/** One of several forms, such as the commands of a script. */
export interface Either extends Learned {
  is: "either";
  options: Form[];
}

const total = (forms: Form[]) => forms.reduce((sum, { bits }) => sum + bits, 0);

export const literal = (text: string): Literal => ({ is: "literal", text, bits: 7 * text.length });

export const sequence = (parts: Form[]): Sequence => ({
  is: "sequence",
  parts,
  bits: total(parts),
});

export const joined = (parts: Form[], separator: string): Sequence =>
  sequence(parts.flatMap((part, index) => (index > 0 ? [literal(separator), part] : [part])));

/** `uses` is how many samples had to pick one of the options. */
export const either = (options: Form[], uses: number): Either => ({
  is: "either",
  options,
  bits: total(options) + 6 * options.length + uses * Math.log2(options.length),
});

export function partsOf(form: Form): Form[] {
  if (form.is === "sequence") return form.parts;
  if (form.is === "either") return form.options;
  return form.is === "list" ? [form.item] : [];
}

/** The form and every form nested in it, in the order in which they appear in a text. */
export const formsIn = (form: Form): Form[] => [form, ...partsOf(form).flatMap(formsIn)];

export const fieldsIn = (form: Form): Field[] =>
  formsIn(form).filter((part) => part.is === "field");

export const listsIn = (form: Form): List[] => formsIn(form).filter((part) => part.is === "list");

/** The ids of the numbers and lists that decide the size of some list. */
export const sizeIdsIn = (form: Form): Set<string> =>
  new Set(listsIn(form).flatMap(({ size }) => size.tiedTo ?? []));

/** Returns the forms if all of them could be learned, and otherwise undefined. */
export const allLearned = <T>(forms: (T | undefined)[]): T[] | undefined =>
  forms.includes(undefined) ? undefined : (forms as T[]);
