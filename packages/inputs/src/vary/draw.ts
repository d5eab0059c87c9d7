// Generates a new document of a shape. A style makes the random choices.
import {
  type Either,
  type Field,
  type Form,
  type List,
  type Range,
  sizeIdsIn,
} from "../shape/form.ts";
import type { Shape } from "../shape/shape.ts";

export interface Style {
  /** `nth` is the number of sizes that were already chosen for this document. */
  size(least: number, most: number, nth: number): number;
  /** `range` is narrowed by the rules of order. `earlier` are the document's values so far. */
  value(field: Field, range: Range | undefined, earlier: string[]): string;
  option(form: Either, nth: number): Form;
  /** Forces the document's `nth` variable size to this value, whatever the rules say. */
  forced?: { nth: number; size: number };
}

/** Once a document has this many values, its remaining lists are made as short as possible. */
const maxValues = 600;

/** With `wide`, sizes may go beyond the rules. */
export function draw({ form, rules }: Shape, style: Style, wide = false): string {
  const sizeIds = sizeIdsIn(form);
  const latest = new Map<string, number>();
  const earlier: string[] = [];
  const counts = { sizes: 0, free: 0, options: 0 };

  function size(least: number, most: number): number {
    if (style.forced && least !== most && counts.free++ === style.forced.nth)
      return style.forced.size;
    const [low, high] = wide ? [0, Math.max(12, 3 * most)] : [least, most];
    const wanted =
      earlier.length > maxValues ? least : style.size(low, Math.min(high, 200), counts.sizes++);
    return Math.max(low, Math.min(high, wanted));
  }

  function rangeOf(field: Field): Range | undefined {
    if (field.range === undefined) return undefined;
    const range = { ...field.range };
    for (const { order } of rules) {
      const other = order?.later === field ? latest.get(order.earlier.id) : undefined;
      if (order === undefined || other === undefined) continue;
      const gap = order.signs.includes(0) ? 0 : range.step;
      if (!order.signs.includes(1)) range.high = Math.min(range.high, other - gap);
      if (!order.signs.includes(-1)) range.low = Math.max(range.low, other + gap);
    }
    return range;
  }

  function value(field: Field): string {
    const range = rangeOf(field);
    const isCount = range !== undefined && sizeIds.has(field.id);
    const text = isCount
      ? range.write(size(range.low, range.high))
      : style.value(field, range, earlier);
    if (!isCount) earlier.push(text);
    latest.set(field.id, Number(text));
    return text;
  }

  function items({ id, item, separator, size: { least, most, tiedTo, offset } }: List): string {
    const given = latest.get(tiedTo ?? "");
    const length = given === undefined ? size(least, most) : given + offset;
    latest.set(id, length);
    return Array.from({ length }, () => write(item)).join(separator ?? "");
  }

  function write(part: Form): string {
    if (part.is === "literal") return part.text;
    if (part.is === "field") return value(part);
    if (part.is === "list") return items(part);
    return part.is === "either"
      ? write(style.option(part, counts.options++))
      : part.parts.map(write).join("");
  }
  return write(form);
}
