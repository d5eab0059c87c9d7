// The code that all lists of lines share. They differ only in what ends them.
import { formsIn, type List, type Size } from "../form.ts";
import { mostOf } from "../samples.ts";
import { freeSize, isTangled, list, type Measured, rowNumber } from "../sizes.ts";
import type { Cursor, Plan } from "./part.ts";

export interface Ending extends Pick<List, "until" | "leaves"> {
  /** Undefined if the case cannot have such a list here. */
  hasMore(cursor: Cursor, taken: number): boolean | undefined;
  tie?: Pick<Size, "tiedTo" | "offset">;
}

/** If every case has the same number of lines, up to this many, each line gets rules of its own. */
const maxFixedPlaces = 5;

/** Without this cost, a coincidence would often make a list's first line look like a separate field. */
const offsetBits = 80;
/** This cost makes a counted list win over a list that ends in another way, when both fit. */
const uncountedBits = 200;

export const repeat =
  (body: Plan, { hasMore, tie, ...stop }: Ending): Plan =>
  (position) => {
    const { id } = position;
    const item = body({ ...position, id: `${id}*`, repeats: true });
    const lists: Measured[] = [];
    return {
      take(cursor) {
        const { sizes, source } = cursor;
        const length = { value: 0, isList: true };
        for (let more = hasMore(cursor, 0); more !== false; more = hasMore(cursor, length.value)) {
          const start = cursor.at;
          cursor.sizes = new Map(sizes).set(id, length).set(rowNumber, { value: ++length.value });
          if (more === undefined || !item.take(cursor) || cursor.at === start) return false;
          cursor.sizes = sizes;
        }
        lists.push({ length: length.value, sizes, source });
        return true;
      },
      learn() {
        const size = { ...freeSize(lists), ...tie };
        const isFixed = size.least === size.most && tie === undefined && stop.until === undefined;
        const lengths = lists.map(({ length }) => length);
        if (!lengths.some((length) => length > 1) || (isFixed && size.most <= maxFixedPlaces)) {
          return undefined;
        }
        if (tie?.offset && new Set(lengths).size < 2) return undefined;
        const counts = [...(lists[0]?.sizes ?? [])].filter(([, { isList }]) => !isList);
        size.isTangled =
          !tie &&
          isTangled(
            lists,
            counts.map(([key]) => key),
          );
        const form = item.learn();
        // A program reads a script one command at a time, and it takes several commands to show most
        // bugs.
        const isScript = form && formsIn(form).some(({ is }) => is === "either");
        if (isScript && !tie && !isFixed) size.most = Math.max(size.most, 3 * mostOf(lengths));
        const result = form && list(form, { id, size, ...stop }, lists.length);
        // A last line that ends the list explains its length, as a count would.
        const saved = stop.until ? 12 * lists.length : 0;
        const gapsTo = (key: string) =>
          new Set(lists.map(({ length, sizes }) => length - (sizes.get(key)?.value ?? 0)));
        const isCounted = counts.some(([key]) => gapsTo(key).size === 1);
        const added = size.isTangled && isCounted ? uncountedBits : tie?.offset ? offsetBits : 0;
        return result && { ...result, bits: result.bits - saved + added };
      },
    };
  };
