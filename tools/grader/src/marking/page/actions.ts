// What a marker can do to the open student's marks.

import type { Edit } from "../edits.ts";
import type { ClassView, CommentView } from "../views.ts";
import type { PageState } from "./page-state.ts";
import { shownGroupMark, shownMarks } from "./shown-marks.ts";
import { perform } from "./undo.ts";

type Item = Pick<ClassView["rubric"][number], "id" | "group" | "text" | "points">;

const whose = ({ open }: PageState) => ({ student: open?.id ?? "", handIn: open?.marks.handIn });

/**
 * The wording that the marker saw. Undefined if their own change to the item is still being saved, since
 * the wording will differ by the time that this edit arrives.
 */
export function wordingSeen({ outbox }: PageState, { id, text, points }: Item) {
  const isChanging = outbox.pending.some((edit) => edit.kind === "define-item" && edit.id === id);
  return isChanging ? undefined : { text, points };
}

/** Where the marker expects the group's marks to start. In an empty rubric, their own item decides that. */
function startSeen({ view, outbox }: PageState, { group, points }: Item) {
  const isChanging = outbox.pending.some(
    (edit) => (edit.kind === "start" || edit.kind === "define-item") && edit.group === group,
  );
  if (isChanging || points === 0) return undefined;
  if (view.rubric.some((item) => item.group === group))
    return view.groups.find(({ name }) => name === group)?.from;
  return points > 0 ? "zero" : "full";
}

export const itemEdit = (page: PageState, item: Item, isOn: boolean): Edit => ({
  kind: "item",
  ...whose(page),
  item: item.id,
  isOn,
  was: {
    ...shownGroupMark(page, item.group),
    item: wordingSeen(page, item),
    from: startSeen(page, item),
  },
});

export function toggleItem(page: PageState, item: Item): void {
  const isOn = !shownMarks(page).items.includes(item.id);
  const bug = shownMarks(page).bugOfItems[item.id];
  perform(page, `the item "${item.text}"`, [itemEdit(page, item, isOn)], () => [
    { ...itemEdit(page, item, !isOn), bug } as Edit,
  ]);
}

const itemsIn = (page: PageState, group: string) =>
  page.view.rubric.filter(
    (item) => item.group === group && shownMarks(page).items.includes(item.id),
  );

export const hasFullMarks = (page: PageState, group: string): boolean =>
  shownGroupMark(page, group).isFull && itemsIn(page, group).every(({ points }) => points >= 0);

const fullEdit = (page: PageState, group: string, isOn: boolean): Edit => ({
  kind: "full",
  ...whose(page),
  group,
  isOn,
  was: shownGroupMark(page, group),
});

/** The box for full marks. Ticking it takes the deductions back, and says so. */
export function toggleFull(page: PageState, group: string): void {
  const [isOn, wasFull] = [!hasFullMarks(page, group), shownGroupMark(page, group).isFull];
  const dropped = itemsIn(page, group).filter(({ points }) => isOn && points < 0);
  perform(
    page,
    `full marks in ${group}`,
    [{ ...fullEdit(page, group, isOn), dropsDeductions: isOn } as Edit],
    () => {
      const now = { ...shownGroupMark(page, group), isFull: wasFull };
      const givenAgain = dropped.map(({ id }, at): Edit => {
        const items = [...now.items, ...dropped.slice(0, at).map((item) => item.id)];
        return { kind: "item", ...whose(page), item: id, isOn: true, was: { ...now, items } };
      });
      return [fullEdit(page, group, wasFull), ...givenAgain];
    },
  );
  if (dropped.length > 0)
    page.set({
      notice: `Full marks took back: ${dropped.map(({ text }) => text).join("; ")}. Press u to undo that.`,
    });
}

/** The key for full marks. It fills only the groups that have no mark, and never a bonus group. */
export function giveFullMarks(page: PageState): void {
  const groups = page.view.groups.filter(({ isBonus }) => !isBonus).map(({ name }) => name);
  // An item that was added a moment ago is not in the rubric yet.
  const isEmpty = (group: string) => {
    const { items, isFull, typed } = shownGroupMark(page, group);
    const isNew = page.outbox.pending.some(
      (edit) => edit.kind === "define-item" && edit.group === group && items.includes(edit.id),
    );
    return !typed && !isFull && !isNew && itemsIn(page, group).length === 0;
  };
  const empty = groups.filter(isEmpty);
  if (groups.length === 0) keepMarks(page);
  else if (empty.length === 0)
    page.set({
      notice:
        "This student has a mark already, so f changes nothing. To replace it, tick Full marks.",
    });
  else
    perform(
      page,
      "full marks",
      empty.map((group) => ({ ...fullEdit(page, group, true), dropsDeductions: true }) as Edit),
      () => empty.map((group) => fullEdit(page, group, false)),
    );
}

/**
 * Confirms flagged marks. If no group needs a mark, this also records that the student has been looked at.
 */
export function keepMarks(page: PageState): void {
  const edit = { kind: "keep" as const, ...whose(page) };
  const row = page.view.students.find(({ id }) => id === edit.student);
  const isUnseen = row && page.isLeft(row) && page.view.groups.every(({ isBonus }) => isBonus);
  if (shownMarks(page).flags.length > 0 || isUnseen)
    perform(page, "keeping the marks as they are", [edit], () => [{ ...edit, isOn: false }]);
  else page.set({ notice: "No mark of this student is flagged, so there is nothing to keep." });
}

/** Returns the function that saves a cell of the student who is open now, whoever is open by then. */
export function cellSaver(page: PageState, column: string) {
  const edit = { kind: "cell" as const, ...whose(page), column };
  const isGroup = page.view.groups.some(({ name }) => name === column);
  const over = isGroup ? shownGroupMark(page, column) : undefined;
  return (typed: string, was: string): void => {
    const text = typed.trim();
    if (text !== was)
      perform(page, `the entry for ${column}`, [{ ...edit, text, was, over }], () => [
        { ...edit, text: was, was: text },
      ]);
  };
}

/** Returns the function that saves a comment for the student who is open now. An empty text removes it. */
export function commentSaver(page: PageState, old: Pick<CommentView, "id" | "text" | "written">) {
  const edit = { kind: "comment" as const, ...whose(page), id: old.id, place: old.written };
  return (typed: string): void => {
    const text = typed.trim();
    // The server could not put a hidden name back.
    if (old.text.includes("•••") && text !== old.text) {
      if (confirm("This comment has a hidden name, so a change to it cannot be undone."))
        perform(page, "a change to a comment", [{ ...edit, text, was: old.text }], () => []);
    } else if (text !== old.text)
      perform(page, "a comment", [{ ...edit, text, was: old.text }], () => [
        { ...edit, text: old.text, was: text },
      ]);
  };
}
