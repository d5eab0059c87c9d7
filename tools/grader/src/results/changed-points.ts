// When a manual group's points change, the marks that were made out of the old points are flagged.

import type { SchemeGroup } from "#model";
import { assignMarking, entryFor } from "./assign-marking.ts";
import { assignMarks } from "./assign-marks.ts";
import { type Marking, readMarking, type StudentMarking, writeMarking } from "./marking-file.ts";
import { manualGroups } from "./marks-cells.ts";
import { readMarks } from "./marks-io.ts";
import { withMarksLock } from "./marks-lock.ts";
import type { StoredClass } from "./stored-class.ts";

/** Records the earlier points in marking.json. Plain full marks follow the points, so they need no flag. */
export async function noteChangedPoints(earlier: StoredClass, now: StoredClass, dir: string) {
  const changed = manualGroups(now.scheme.groups).flatMap((group) => {
    const was = manualGroups(earlier.scheme.groups).find(({ name }) => name === group.name);
    return was && was.points !== group.points ? { group, points: was.points } : [];
  });
  if (changed.length === 0) return;
  await withMarksLock(dir, () => {
    const marking = readMarking(dir);
    const { marksOf } = assignMarks(readMarks(dir, now.scheme), now.results);
    const { entryOf } = assignMarking(marking, now.results);
    const students = new Set(marking.students);
    for (const result of now.results) {
      const old = entryOf.get(result);
      const outOf = changed.flatMap(({ group, points }) => {
        const typed = marksOf.get(result)?.points.get(group.name);
        const isKnown = old && earlierPointsOf(old, group, typed, marking, true) !== undefined;
        const mark = markIn(group, old, typed, marking);
        return mark === undefined || isKnown ? [] : { group: group.name, points, mark };
      });
      if (outOf.length === 0) continue;
      const others = old?.outOf?.filter(
        ({ group }) => !outOf.some((fresh) => fresh.group === group),
      );
      if (old) students.delete(old);
      students.add({
        ...(old ?? entryFor(result, undefined)),
        outOf: [...(others ?? []), ...outOf],
      });
    }
    writeMarking(dir, { ...marking, students: [...students] });
  });
}

/**
 * The group's points at the time that a mark was made. Undefined if the mark has been changed since, or,
 * without `evenIfSame`, if the group has those points now.
 */
export function earlierPointsOf(
  entry: StudentMarking | undefined,
  group: SchemeGroup,
  typed: number | undefined,
  marking: Marking,
  evenIfSame = false,
): number | undefined {
  const was = entry?.outOf?.find((noted) => noted.group === group.name);
  const stands = was && was.mark === markIn(group, entry, typed, marking);
  return stands && (evenIfSame || was.points !== group.points) ? was.points : undefined;
}

/** A text that changes when the mark does. Undefined where there is no mark, or just full marks. */
function markIn(
  group: SchemeGroup,
  entry: StudentMarking | undefined,
  typed: number | undefined,
  marking: Marking,
): string | undefined {
  if (typed !== undefined) return `${typed}`;
  const items = marking.rubric.filter(
    (item) => item.group === group.name && entry?.items.some(({ id }) => id === item.id),
  );
  return items.length > 0 ? `items ${items.map(({ id }) => id).join(" ")}` : undefined;
}
