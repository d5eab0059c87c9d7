// Function calls and their values, in a form that every language's driver can write and read.

export interface Value {
  /** An `atom` is a constant, such as None or true. The `items` of a map are pairs. Nothing is known of what is `opaque`. */
  kind: "int" | "float" | "text" | "atom" | "list" | "set" | "map" | "opaque";
  /** Its type in its own language. */
  type: string;
  text?: string;
  items?: Value[];
}

export interface Call {
  /** `get` reads an attribute of the object. */
  kind: "function" | "new" | "method" | "get";
  /** The module or the class that has it. */
  owner: string;
  name: string;
  args: Value[];
  /** The names under which the last of `args` are passed. */
  keywords?: string[];
}

/** One call of a function, or the making of one object and then calls of its methods. */
export type Script = Call[];

/** Calls with the same key have arguments of the same meaning. */
export const keyOfCall = ({ kind, owner, name, args, keywords = [] }: Call): string =>
  [kind, owner, name, args.length, ...keywords].join(" ");

export const keyOfValue = ({ kind, text, items }: Value): string =>
  items
    ? `[${items.map(keyOfValue)}]`
    : JSON.stringify(kind === "float" || kind === "int" ? Number(text) : text);

export const isNumber = ({ kind }: Value): boolean => kind === "int" || kind === "float";

/** The value and all within it. */
export const valuesIn = (value: Value): Value[] => [
  value,
  ...(value.items ?? []).flatMap(valuesIn),
];

export const scalarsIn = (values: Value[]): Value[] =>
  values.flatMap(valuesIn).filter(({ items }) => !items);

export const lengthOfValue = ({ kind, text, items }: Value): number | undefined =>
  items?.length ?? (kind === "text" ? [...(text ?? "")].length : undefined);

/** Numbers by size, texts by their code points, and lists item by item. */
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
