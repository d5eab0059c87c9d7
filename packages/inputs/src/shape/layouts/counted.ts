// A count, and then that many lines or blocks.
import type { Cursor, Plan } from "./part.ts";
import { repeat } from "./repeat.ts";

export const counted = (body: Plan, tiedTo: string, offset = 0): Plan =>
  repeat(body, {
    tie: { tiedTo, offset },
    hasMore({ sizes }, taken) {
      const count = sizes.get(tiedTo);
      return count && taken < count.value + offset;
    },
  });

/** Makes one guess for each number that has appeared so far in every case, taking it as the count. */
export function countedPlans(cursors: Cursor[], bodies: Plan[]): Plan[] {
  const ids = [...(cursors[0]?.sizes ?? [])].filter(([, { isList }]) => !isList).map(([id]) => id);
  const fits = (id: string, offset: number) =>
    cursors.every(
      ({ sizes, lines, at }) => (sizes.get(id)?.value ?? Infinity) + offset <= lines.length - at,
    );
  return [0, -1, 1].flatMap((offset) =>
    ids
      .filter((id) => fits(id, offset))
      .flatMap((id) => bodies.map((body) => counted(body, id, offset))),
  );
}
