// The open student's marks as they will be once the pending edits are saved. Scores wait for the server.

import type { Edit, GroupMark } from "../edits.ts";
import type { MarksView } from "../views.ts";
import type { Open, PageState } from "./page-state.ts";

export function shownMarks(page: PageState): MarksView {
  const marks = { ...(page.open as Open).marks };
  for (const edit of page.outbox.pending) Object.assign(marks, changeBy(edit, marks, page));
  return marks;
}

/** What an edit of this group must say that its marker saw. */
export function shownGroupMark(page: PageState, group: string): GroupMark {
  const { items, groups, cells } = shownMarks(page);
  return {
    items,
    isFull: groups.some(({ name, isFull }) => name === group && isFull),
    typed: cells[group] ?? "",
  };
}

function changeBy(edit: Edit, marks: MarksView, { view }: PageState): Partial<MarksView> {
  const isOwn =
    "student" in edit
      ? edit.student === marks.id
      : "students" in edit && edit.students.includes(marks.id);
  if (!isOwn) return {};
  switch (edit.kind) {
    case "item":
    case "bug-item":
      return {
        items: [...marks.items.filter((id) => id !== edit.item), ...(edit.isOn ? [edit.item] : [])],
      };
    case "full": {
      const dropped = view.rubric.filter(
        ({ group, points }) => edit.dropsDeductions && group === edit.group && points < 0,
      );
      return {
        groups: marks.groups.map((group) =>
          group.name === edit.group ? { ...group, isFull: edit.isOn } : group,
        ),
        items: marks.items.filter((id) => !dropped.some((item) => item.id === id)),
      };
    }
    case "cell":
      return { cells: { ...marks.cells, [edit.column]: edit.text } };
    case "keep":
      return edit.isOn === false ? {} : { flags: [] };
    case "comment": {
      const old = marks.comments.find(({ id }) => id === edit.id);
      const comment = {
        place: edit.place,
        written: edit.place,
        ...old,
        id: edit.id,
        text: edit.text,
      };
      return {
        comments: [
          ...marks.comments.filter((other) => other !== old),
          ...(edit.text ? [comment] : []),
        ],
      };
    }
    default:
      return {};
  }
}
