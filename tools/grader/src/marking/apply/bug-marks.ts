// Edits that reach everyone under a common bug.

import { cut } from "@goldleaf/base";
import type { Marking, Signature } from "#results";
import { Conflict, type EditOf } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";
import { forStudents, whoMade } from "./entries.ts";
import { itemAsSeen } from "./rubric.ts";

export function withBugItem(
  edit: EditOf<"bug-item">,
  now: Snapshot,
  signature: Signature,
): Marking {
  const { students, item: id, bug, isOn, was } = edit;
  if (isOn) itemAsSeen(now.marking, id, was);
  return forStudents(students, now, ({ items }) => ({
    items: [
      ...items.filter((item) => item.id !== id || item.bug !== bug),
      ...(isOn ? [{ id, bug, ...signature }] : []),
    ],
  }));
}

/** If a marker has reworded one student's copy of the comment, that student keeps the new wording. */
export function withBugComment(
  edit: EditOf<"bug-comment">,
  now: Snapshot,
  signature: Signature,
): Marking {
  const { students, id, bug, text, was } = edit;
  return forStudents(students, now, ({ comments }) => {
    const old = comments.find((comment) => comment.id === id);
    if (old && old.bug === undefined) return {};
    const present = old?.text ?? "";
    if (was !== undefined && present !== was && present !== text)
      throw new Conflict(
        `${whoMade([old])} has ${old ? `changed this comment to "${cut(present, 200)}"` : "taken this comment back"}`,
      );
    const others = comments.filter((comment) => comment !== old);
    return { comments: text === "" ? others : [...others, { id, text, bug, ...signature }] };
  });
}
