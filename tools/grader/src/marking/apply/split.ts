// The edit that splits a class among its markers.

import type { Marking } from "#results";
import { Conflict, type EditOf } from "../edits.ts";
import { isToDo, type Snapshot } from "../snapshot.ts";
import { forStudents } from "./entries.ts";

export const markersIn = ({ entries }: Snapshot): string[] =>
  [...new Set([...entries.entryOf.values()].flatMap(({ marker }) => marker ?? []))].sort();

/** An even split deals out the unmarked students first, so that the remaining work is shared evenly too. */
export function withSplit({ markers, sections, was }: EditOf<"split">, now: Snapshot): Marking {
  const present = markersIn(now);
  if (was && `${was.toSorted()}` !== `${present}`)
    throw new Conflict(
      present.length > 0
        ? `somebody else has split the class among ${present.join(", ")}`
        : "somebody else has ended the split",
    );
  // The students are sorted by id, which is a digest, so the shares do not follow the alphabet.
  const dealt = [...now.byId]
    .map(([id, result]) => ({ id, result, isDone: !isToDo(now.stateOf(result)) }))
    .sort((a, b) => Number(a.isDone) - Number(b.isDone) || (a.id < b.id ? -1 : 1));
  const names = [...new Set(markers)];
  const markerOf = new Map(
    dealt.map(({ result }, at) => [
      result,
      sections
        ? sections.find(({ section }) => section === now.sectionOf(result))?.marker
        : names[at % names.length],
    ]),
  );
  return forStudents([...now.byId.keys()], now, (_, result) => ({ marker: markerOf.get(result) }));
}
