// What a marker can do to marks. Each action knows the edits that take it back.

import type { Edit, EditOf } from "../edits.ts";
import type { CommentView, MarksView } from "../views.ts";
import type { Desk, Open } from "./desk.ts";

const undoable: { what: string; edits: Edit[] }[] = [];

export function perform(desk: Desk, what: string, edits: Edit[], opposite: Edit[]): void {
  if (opposite.length > 0) undoable.push({ what, edits: opposite });
  desk.set({ notice: "" });
  desk.outbox.add(edits);
}

/** Goes to the student concerned, so that no mark changes out of sight. */
export function undo(desk: Desk): void {
  const last = undoable.pop();
  const [first] = last?.edits ?? [];
  if (first && "student" in first && first.student !== desk.open?.id) desk.show(first.student);
  void desk.arrival.then(() => {
    desk.outbox.add(last?.edits ?? []);
    desk.set({ notice: last ? `Undone: ${last.what}.` : "There is nothing to undo." });
  });
}

/** The open student's marks as they will be once the pending edits are saved. Scores wait for the server. */
export function shownMarks({ open, outbox }: Desk): MarksView {
  const marks = { ...(open as Open).marks };
  for (const edit of outbox.pending) {
    if (!("student" in edit) || edit.student !== marks.id) continue;
    if (edit.kind === "item")
      marks.items = [
        ...marks.items.filter((id) => id !== edit.item),
        ...(edit.isOn ? [edit.item] : []),
      ];
    if (edit.kind === "full")
      marks.groups = marks.groups.map((one) =>
        one.name === edit.group ? { ...one, isFull: edit.isOn } : one,
      );
    if (edit.kind === "cell") marks.cells = { ...marks.cells, [edit.column]: edit.text };
    if (edit.kind === "comment") {
      const old = marks.comments.find(({ id }) => id === edit.id);
      const comment = {
        place: edit.place,
        written: edit.place,
        ...old,
        id: edit.id,
        text: edit.text,
      };
      marks.comments = [
        ...marks.comments.filter((one) => one !== old),
        ...(edit.text ? [comment] : []),
      ];
    }
  }
  return marks;
}

const whose = ({ open }: Desk) => ({ student: open?.id ?? "", handIn: open?.marks.handIn });

/** Performs edits that each switch something on or off. */
function flip(desk: Desk, what: string, edits: EditOf<"item" | "full">[]): void {
  perform(
    desk,
    what,
    edits,
    edits.map((edit) => ({ ...edit, isOn: !edit.isOn })),
  );
}

export function toggleItem(desk: Desk, item: string): void {
  const isOn = !shownMarks(desk).items.includes(item);
  flip(desk, "an item", [{ kind: "item", ...whose(desk), item, isOn }]);
}

const itemsIn = (desk: Desk, group: string) =>
  desk.view.rubric.filter(
    (item) => item.group === group && shownMarks(desk).items.includes(item.id),
  );

const startsFull = (desk: Desk, group: string) =>
  shownMarks(desk).groups.some(({ name, isFull }) => name === group && isFull);

export const hasFullMarks = (desk: Desk, group: string): boolean =>
  startsFull(desk, group) && itemsIn(desk, group).every(({ points }) => points >= 0);

/** Giving full marks also removes the items that take points off. */
export function setFull(desk: Desk, groups: string[], isOn: boolean): void {
  const edits = groups.flatMap((group): EditOf<"item" | "full">[] => [
    ...itemsIn(desk, group)
      .filter(({ points }) => isOn && points < 0)
      .map(({ id }) => ({ kind: "item" as const, ...whose(desk), item: id, isOn: false })),
    ...(startsFull(desk, group) === isOn
      ? []
      : [{ kind: "full" as const, ...whose(desk), group, isOn }]),
  ]);
  flip(desk, "full marks", edits);
}

/** Fills the groups that have no mark yet, or else all of them. A bonus is never given in passing. */
export function giveFullMarks(desk: Desk): void {
  const groups = desk.view.groups.filter(({ isBonus }) => !isBonus).map(({ name }) => name);
  if (groups.length === 0) {
    keepMarks(desk);
    return;
  }
  const { cells } = shownMarks(desk);
  const empty = groups.filter(
    (name) => !cells[name] && !startsFull(desk, name) && itemsIn(desk, name).length === 0,
  );
  setFull(desk, empty.length > 0 ? empty : groups, true);
}

export const keepMarks = (desk: Desk): void =>
  perform(desk, "", [{ kind: "keep", ...whose(desk) }], []);

/** Returns the function that saves a cell of the student who is open now, whoever is open by then. */
export function cellSaver(desk: Desk, column: string) {
  const edit = { kind: "cell" as const, ...whose(desk), column };
  return (typed: string, was: string): void => {
    const text = typed.trim();
    if (text !== was)
      perform(desk, column, [{ ...edit, text, was }], [{ ...edit, text: was, was: text }]);
  };
}

/** An empty `text` removes the comment. */
export function saveComment(
  desk: Desk,
  old: Pick<CommentView, "id" | "text" | "written">,
  typed: string,
): void {
  const edit = { kind: "comment" as const, ...whose(desk), id: old.id, place: old.written };
  const text = typed.trim();
  if (text !== old.text)
    perform(
      desk,
      "a comment",
      [{ ...edit, text, was: old.text }],
      [{ ...edit, text: old.text, was: text }],
    );
}
