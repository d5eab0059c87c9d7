// The keyboard. The help dialog and the buttons' labels are drawn from this list.

import { giveFullMarks, keepMarks, toggleItem, undo } from "./actions.ts";
import { commentOnFocus, moveFocus, nextPlace } from "./code-focus.ts";
import type { Desk, DialogName } from "./desk.ts";

interface Command {
  key: string;
  does: string;
  run(desk: Desk): void;
}

function goTo(desk: Desk, row: { id: string } | undefined, otherwise: string): void {
  if (row) desk.show(row.id);
  else desk.set({ notice: otherwise });
}

const opens = (dialog: DialogName) => (desk: Desk) => desk.set({ dialog });

const nobodyElse = "The filter lets nobody else through.";

export const commands = {
  full: {
    key: "f",
    does: "Give full marks, in the groups that have no mark yet, or else in all",
    run: giveFullMarks,
  },
  next: {
    key: "n",
    does: "Go to the next unmarked student",
    run: (desk) =>
      goTo(
        desk,
        desk.nextUnmarked,
        `Nobody else is left to mark${desk.filter === "all" ? "" : " under this filter"}. Press p to publish.`,
      ),
  },
  forward: {
    key: "]",
    does: "Go to the next student",
    run: (desk) => goTo(desk, desk.neighbour(1), nobodyElse),
  },
  back: {
    key: "[",
    does: "Go to the previous student",
    run: (desk) => goTo(desk, desk.neighbour(-1), nobodyElse),
  },
  down: {
    key: "j",
    does: "Go down a line; the arrows and Page Down also work in the code",
    run: () => moveFocus(".line", 1),
  },
  up: { key: "k", does: "Go up a line", run: () => moveFocus(".line", -1) },
  nextFile: { key: ".", does: "Go to the next file", run: () => moveFocus(".file-name", 1) },
  lastFile: { key: ",", does: "Go to the previous file", run: () => moveFocus(".file-name", -1) },
  place: { key: "e", does: "Go to the next crash or suspect line", run: nextPlace },
  comment: {
    key: "c",
    does: "Comment on this line, or with no line in focus on the whole work",
    run: commentOnFocus,
  },
  add: {
    key: "a",
    does: "Add an item to the rubric",
    run: (desk) =>
      desk.set(
        desk.view.groups[0]
          ? { itemForm: { group: desk.view.groups[0].name } }
          : { notice: "A rubric needs a group with manual: true in assignment.yaml." },
      ),
  },
  more: {
    key: "m",
    does: "Go to the extension, adjustment, override and comment",
    run() {
      (document.querySelector("#entries") as HTMLDetailsElement).open = true;
      document.querySelector<HTMLElement>("#entries input")?.focus();
    },
  },
  keep: { key: "y", does: "Keep flagged marks as they are", run: keepMarks },
  undo: { key: "u", does: "Undo your last change", run: undo },
  students: { key: "s", does: "Find a student, or set the filter", run: opens("students") },
  bugs: { key: "b", does: "Mark a common bug once", run: opens("bugs") },
  questions: { key: "q", does: "Answer the questions", run: opens("questions") },
  feedback: { key: "v", does: "View the page that this student will get", run: opens("feedback") },
  hide: {
    key: "h",
    does: "Hide or show the names",
    run: (desk) => desk.set({ hidesNames: !desk.hidesNames }),
  },
  publish: { key: "p", does: "Publish", run: opens("publish") },
  help: { key: "?", does: "Show these keys", run: opens("help") },
} satisfies Record<string, Command>;

/** A key that is pressed while the next student is on the way is meant for that student. */
export function runCommand(desk: Desk, { run }: Pick<Command, "run">): void {
  const { arrival } = desk;
  void arrival.then(() =>
    desk.arrival === arrival ? desk.open && run(desk) : runCommand(desk, { run }),
  );
}

export function onKey(desk: Desk, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  if (isTyping && event.key === "Escape" && !desk.dialog) target.blur();
  // Some keyboards type a bracket with AltGr, which Windows reports as Ctrl and Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isTyping || isShortcut || desk.dialog) return;
  const item = desk.view.rubric.find(({ key }) => key === event.key);
  const command = item
    ? { run: () => toggleItem(desk, item.id) }
    : Object.values<Command>(commands).find(({ key }) => key === event.key);
  if (command === undefined) return;
  event.preventDefault();
  // A key that is held down must not flip a mark back and forth.
  if (!event.repeat || "jk".includes(event.key)) runCommand(desk, command);
}
