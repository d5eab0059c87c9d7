// Function calls and their values, in a form that every language's driver can write and read.

export interface Value {
  /**
   * An `atom` is a constant, such as None or true. The `items` of a map are pairs. An `opaque` value is
   * one that the driver cannot look into.
   */
  kind: "int" | "float" | "text" | "atom" | "list" | "set" | "map" | "opaque";
  /** The name of the value's type in its own language. */
  type: string;
  text?: string;
  items?: Value[];
}

export interface Call {
  /** `get` reads an attribute of the object. */
  kind: "function" | "new" | "method" | "get";
  /** The module or class that the function belongs to. */
  owner: string;
  name: string;
  args: Value[];
  /** The names under which the last of `args` are passed. */
  keywords?: string[];
}

/** Either one call of a function, or the construction of an object followed by calls of its methods. */
export type Script = Call[];

/** Two calls have the same key if their arguments mean the same things. */
export const keyOfCall = ({ kind, owner, name, args, keywords = [] }: Call): string =>
  [kind, owner, name, args.length, ...keywords].join(" ");

export const keyOfValue = ({ kind, text, items }: Value): string =>
  items
    ? `[${items.map(keyOfValue)}]`
    : JSON.stringify(kind === "float" || kind === "int" ? Number(text) : text);

export const isNumber = ({ kind }: Value): boolean => kind === "int" || kind === "float";

/** The value and every value nested in it. */
export const valuesIn = (value: Value): Value[] => [
  value,
  ...(value.items ?? []).flatMap(valuesIn),
];

export const scalarsIn = (values: Value[]): Value[] =>
  values.flatMap(valuesIn).filter(({ items }) => !items);

export const lengthOfValue = ({ kind, text, items }: Value): number | undefined =>
  items?.length ?? (kind === "text" ? [...(text ?? "")].length : undefined);

/** Compares numbers by size, texts by UTF-16 code unit, and lists item by item. */
export function compareValues(a: Value, b: Value): number {
  if (isNumber(a) && isNumber(b)) return Number(a.text) - Number(b.text);
  if (a.items && b.items)
    return (
      a.items.reduce(
        (order, item, at) => order || (b.items?.[at] ? compareValues(item, b.items[at]) : 1),
        0,
      ) || a.items.length - b.items.length
    );
  const [first, second] = [a.text ?? "", b.text ?? ""];
  return first < second ? -1 : Number(first > second);
}

export const sizeOfScript = (script: Script): number =>
  script
    .flatMap(({ args }) => args.flatMap(valuesIn))
    .reduce((sum, { text = "" }) => sum + 2 + text.length, 5 * script.length);
