// Edits of one student's marks.

import { cut } from "@goldleaf/base";
import {
  isSameCell,
  type Marking,
  revertedCells,
  type Signature,
  type StoredResult,
  type StudentMarking,
  startsFull,
} from "#results";
import { Conflict, type EditOf, type GroupMark } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";
import { forStudent, whoMade } from "./entries.ts";
import { itemAsSeen, requireGroup } from "./rubric.ts";

export function withGivenItem(edit: EditOf<"item">, now: Snapshot, signature: Signature): Marking {
  const isGone = !edit.isOn && !now.marking.rubric.some(({ id }) => id === edit.item);
  if (isGone) return now.marking;
  const { group } = itemAsSeen(now.marking, edit.item, edit.isOn ? edit.was?.item : undefined);
  return forStudent(edit, now, (entry, result) => {
    requireAsSeen(edit.was, group, entry, result, now);
    const start = now.marking.starts.find((other) => other.group === group)?.from;
    if (edit.isOn && start && start !== (edit.was?.from ?? start))
      throw new Conflict(
        `somebody else has made the items in ${group} count from ${start === "full" ? "full marks" : "0"}`,
      );
    const others = entry.items.filter(({ id }) => id !== edit.item);
    return {
      items: edit.isOn ? [...others, { id: edit.item, bug: edit.bug, ...signature }] : others,
    };
  });
}

export function withFull(edit: EditOf<"full">, now: Snapshot, signature: Signature): Marking {
  const { group, isOn, dropsDeductions, was } = edit;
  requireGroup(now, group);
  const dropped = now.marking.rubric.filter(
    (item) => dropsDeductions && item.group === group && item.points < 0,
  );
  return forStudent(edit, now, (entry, result) => {
    requireAsSeen(was, group, entry, result, now);
    const others = entry.full.filter((full) => full.group !== group);
    return {
      full: isOn ? [...others, { group, ...signature }] : others,
      items: entry.items.filter(({ id }) => !dropped.some((item) => item.id === id)),
    };
  });
}

/** Two markers who each judge one group of one student must not have their marks added up, or lose them. */
function requireAsSeen(
  was: GroupMark | undefined,
  group: string,
  entry: StudentMarking,
  result: StoredResult,
  { marking, rows }: Snapshot,
): void {
  if (was === undefined) return;
  const ofGroup = marking.rubric.filter((item) => item.group === group);
  const items = ofGroup.filter((item) => entry.items.some(({ id }) => id === item.id));
  const seen = ofGroup.filter(({ id }) => was.items.includes(id));
  const [isFull, typed] = [startsFull(entry, group), rows.rowOf.get(result)?.cell(group) ?? ""];
  const isSame = items.length === seen.length && items.every((item) => seen.includes(item));
  if (isSame && isFull === was.isFull && isSameCell(typed, was.typed)) return;

  const standing = [
    ...(typed
      ? [`${typed}, which is typed in, and wins over the rubric until its field is emptied`]
      : []),
    ...(isFull ? ["full marks"] : []),
    ...items.map(({ points, text }) => `${points > 0 ? "+" : ""}${points} "${cut(text, 80)}"`),
  ];
  const who = whoMade([
    ...entry.items.filter(({ id }) => items.some((item) => item.id === id && !seen.includes(item))),
    ...entry.full.filter((full) => full.group === group && !was.isFull),
    ...entry.cells.filter(
      ({ column, value }) =>
        column === group && isSameCell(value, typed) && !isSameCell(typed, was.typed),
    ),
  ]);
  throw new Conflict(
    `${who} has meanwhile changed the mark in ${group}. It is now ${standing.join(", ") || "blank"}`,
  );
}

export const withComment = (
  edit: EditOf<"comment">,
  now: Snapshot,
  signature: Signature,
): Marking =>
  forStudent(edit, now, ({ comments }) => {
    const { id, text, was, place } = edit;
    const old = comments.find((comment) => comment.id === id);
    const present = old?.text ?? "";
    if (was !== undefined && present !== was && present !== text)
      throw new Conflict(
        `${whoMade([old])} has ${old ? `changed this comment to "${cut(present, 200)}"` : "removed this comment"}`,
      );
    if (text === "") return { comments: comments.filter((comment) => comment !== old) };
    const comment = { id, text, place: old?.place ?? place, ...signature };
    return {
      comments: old ? comments.with(comments.indexOf(old), comment) : [...comments, comment],
    };
  });

export const withCell = (edit: EditOf<"cell">, now: Snapshot, signature: Signature): Marking =>
  forStudent(edit, now, (entry, result) => {
    const { column, text, was } = edit;
    const old = entry.cells.find((cell) => cell.column === column);
    const present = now.rows.rowOf.get(result)?.cell(column) ?? "";
    if (was !== undefined && !isSameCell(present, was) && !isSameCell(present, text)) {
      const who = whoMade([old && isSameCell(old.value, present) ? old : undefined]);
      throw new Conflict(
        `${who} has ${present ? `changed it to "${cut(present, 200)}"` : "emptied it"}`,
      );
    }
    // A typed mark wins over the rubric, so its marker must have seen that too.
    if (edit.over && !isSameCell(present, text))
      requireAsSeen(edit.over, column, entry, result, now);
    const earlier = [...new Set([...(old?.earlier ?? []), present])].filter(
      (value) => value !== text,
    );
    return {
      cells: [
        ...entry.cells.filter((cell) => cell !== old),
        { column, value: text, earlier, ...signature },
      ],
    };
  });

export const withKept = (edit: EditOf<"keep">, now: Snapshot, signature: Signature): Marking =>
  forStudent(edit, now, (entry, result) => {
    const { handIn, isSeen, outOf, kept } = entry;
    if (edit.isOn === false) {
      const lost = kept?.cells.filter(
        ({ column }) => !entry.cells.some((cell) => cell.column === column),
      );
      const before = kept && { handIn: kept.handIn, isSeen: kept.isSeen, outOf: kept.outOf };
      return { ...before, cells: [...entry.cells, ...(lost ?? [])], kept: undefined };
    }
    const row = now.rows.rowOf.get(result);
    const cells = revertedCells(entry, row);
    return {
      handIn: edit.handIn,
      cells: entry.cells.filter((cell) => !cells.includes(cell)),
      outOf: undefined,
      kept: { handIn, handInCell: row?.handIn ?? "", isSeen, cells, outOf, ...signature },
    };
  });
