// Edits of the rubric itself.

import { count, cut } from "@goldleaf/base";
import type { Marking, RubricItem, Signature } from "#results";
import { twoDecimals } from "#score";
import { Conflict, type EditOf, Refusal } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";
import { whoMade } from "./entries.ts";

type Wording = Pick<RubricItem, "text" | "points">;

const itemKeys = [..."1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

const isWorded = (item: Wording | undefined, { text, points }: Wording) =>
  item?.text === text && item.points === points;

const changedItem = (item: RubricItem | undefined) =>
  new Conflict(
    item
      ? `${whoMade([item])} has changed this item to ${item.points}, "${cut(item.text, 200)}"`
      : "somebody else has removed this item",
  );

/** The item, if it is still in the rubric, and still as the marker saw it. */
export function itemAsSeen({ rubric }: Marking, id: string, was: Wording | undefined): RubricItem {
  const item = rubric.find((candidate) => candidate.id === id);
  if (item === undefined) throw new Refusal("this item has been removed from the rubric");
  if (was && !isWorded(item, was)) throw changedItem(item);
  return item;
}

export function requireGroup({ manual }: Snapshot, group: string): void {
  if (!manual.some(({ name }) => name === group))
    throw new Refusal(`${group} is no longer a manual group`);
}

export function withItem(
  marking: Marking,
  { id, group, text, was, ...edit }: EditOf<"define-item">,
  signature: Signature = {},
): Marking {
  const points = twoDecimals(edit.points);
  const old = marking.rubric.find((item) => item.id === id);
  if (was && !isWorded(old, was) && !isWorded(old, { text, points })) throw changedItem(old);
  if (old)
    return {
      ...marking,
      rubric: marking.rubric.with(marking.rubric.indexOf(old), {
        ...old,
        text,
        points,
        ...signature,
      }),
    };

  const key = itemKeys.find((free) => !marking.rubric.some((item) => item.key === free));
  const added = {
    ...marking,
    rubric: [...marking.rubric, { id, group, text, points, key, ...signature }],
  };
  // A group's first item decides whether its marks start from full points or from 0. Later items leave that
  // alone, so that adding one changes nobody's mark.
  const isDecided = [...marking.starts, ...marking.rubric].some((other) => other.group === group);
  return isDecided || points === 0 ? added : withStart(added, group, points > 0 ? "zero" : "full");
}

export function withoutItem(
  { id, was }: EditOf<"remove-item">,
  { marking, entries }: Snapshot,
): Marking {
  const item = marking.rubric.find((candidate) => candidate.id === id);
  if (item && was) {
    itemAsSeen(marking, id, was);
    const given = [...entries.entryOf.values()].flatMap(
      ({ items }) => items.find((mark) => mark.id === id) ?? [],
    );
    if (given.length > was.holders)
      throw new Conflict(
        `${whoMade(given)} has given this item too, and ${count(given.length, "student")} would lose it`,
      );
  }
  const rubric = marking.rubric.filter((other) => other !== item);
  return {
    ...marking,
    rubric,
    // Once a group's last item is removed, the next item to be added decides where its marks start.
    starts: marking.starts.filter(
      ({ group }) => group !== item?.group || rubric.some((other) => other.group === group),
    ),
    students: marking.students.map((entry) => ({
      ...entry,
      items: entry.items.filter((mark) => mark.id !== id),
    })),
  };
}

export const withStart = (marking: Marking, group: string, from: "full" | "zero"): Marking => ({
  ...marking,
  starts: [...marking.starts.filter((start) => start.group !== group), { group, from }],
});
