// What each edit does to marking.json. Nothing in this folder reads or writes a file.

import type { Marking, Signature } from "#results";
import type { Edit } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";
import { withAnswer } from "./answer.ts";
import { withBugComment, withBugItem } from "./bug-marks.ts";
import { requireGroup, withItem, withoutItem, withStart } from "./rubric.ts";
import { withSplit } from "./split.ts";
import { withCell, withComment, withFull, withGivenItem, withKept } from "./student-marks.ts";

/** Returns the new marking, and leaves the snapshot's as it is. Throws a Refusal. */
export function applyEdit(edit: Edit, now: Snapshot, signature: Signature): Marking {
  switch (edit.kind) {
    case "item":
      return withGivenItem(edit, now, signature);
    case "full":
      return withFull(edit, now, signature);
    case "comment":
      return withComment(edit, now, signature);
    case "cell":
      return withCell(edit, now, signature);
    case "keep":
      return withKept(edit, now, signature);
    case "define-item":
      requireGroup(now, edit.group);
      return withItem(now.marking, edit, signature);
    case "remove-item":
      return withoutItem(edit, now);
    case "start":
      requireGroup(now, edit.group);
      return withStart(now.marking, edit.group, edit.from);
    case "bug-item":
      return withBugItem(edit, now, signature);
    case "bug-comment":
      return withBugComment(edit, now, signature);
    case "answer":
      return withAnswer(edit, now, signature);
    case "split":
      return withSplit(edit, now);
  }
}
