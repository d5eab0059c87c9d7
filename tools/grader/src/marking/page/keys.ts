// The keyboard. The help dialog and the buttons' labels are drawn from this list.

import { giveFullMarks, keepMarks, toggleItem } from "./actions.ts";
import { commentOnLine, leaveLine, moveFocus, nextPlace } from "./code-focus.ts";
import { isField } from "./is-field.ts";
import { goToNextUnmarked } from "./next-unmarked.ts";
import type { DialogName, PageState } from "./page-state.ts";
import { isStillTyping, type Key, mustWait, pressLater } from "./type-ahead.ts";
import { undo } from "./undo.ts";

interface Command {
  key: string;
  does: string;
  run(page: PageState): void;
}

const steps = (step: 1 | -1) => (page: PageState) =>
  page.go(() => {
    const [row] = page.neighbours(step);
    if (row === undefined) page.set({ notice: "The filter lets nobody else through." });
    return row?.id;
  });

const opens = (dialog: DialogName) => (page: PageState) => page.set({ dialog });

/** A marker who has just added an item to one group is likely to add the next one there too. */
const lastGroupIn = ({ view }: PageState) =>
  view.rubric.at(-1)?.group ?? view.groups[0]?.name ?? "";

export const commands = {
  full: {
    key: "f",
    does: "Give full marks in the groups that have no mark yet",
    run: giveFullMarks,
  },
  next: {
    key: "n",
    does: "Go to the next unmarked student",
    run: goToNextUnmarked,
  },
  forward: {
    key: "]",
    does: "Go to the next student",
    run: steps(1),
  },
  back: {
    key: "[",
    does: "Go to the previous student",
    run: steps(-1),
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
    does: "Comment on the current line. After Esc, which leaves the line, comment on the whole work",
    run: commentOnLine,
  },
  add: {
    key: "a",
    does: "Add an item to the rubric, in any group",
    run: (page) =>
      page.set(
        page.view.groups[0]
          ? { itemForm: { group: lastGroupIn(page) } }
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
    run: (page) =>
      page.view.hidesNames === "always"
        ? page.set({ notice: "The names are hidden for everyone, by grade mark --anonymous." })
        : page.hideNames(!page.view.hidesNames),
  },
  team: { key: "t", does: "Split the class among the markers", run: opens("team") },
  publish: { key: "p", does: "Publish", run: opens("publish") },
  help: { key: "?", does: "Show these keys", run: opens("help") },
} satisfies Record<string, Command>;

function commandFor(page: PageState, key: string): Command["run"] | undefined {
  const item = page.view.rubric.find((candidate) => candidate.key === key);
  if (item) return () => toggleItem(page, item);
  return key === "Escape"
    ? leaveLine
    : Object.values<Command>(commands).find((command) => command.key === key)?.run;
}

export function runCommand(page: PageState, key: string, shiftKey = false): void {
  const run = (pressed: Key) => page.open && commandFor(page, pressed.key)?.(page);
  if (mustWait(page)) void pressLater(page, { key, shiftKey }, run);
  else run({ key, shiftKey });
}

export function onKey(page: PageState, event: KeyboardEvent): void {
  const { key, target } = event;
  const isTyping = isField(target as Element);
  if (isTyping && key === "Escape" && !page.dialog) (target as HTMLElement).blur();
  // Some keyboards type a bracket with AltGr, which Windows reports as Ctrl and Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isTyping || isShortcut || page.dialog) return;
  if (isStillTyping()) {
    event.preventDefault();
    return;
  }
  const isText = /^(.|Enter|Backspace|Tab)$/u.test(key);
  if (commandFor(page, key) === undefined && !(mustWait(page) && isText)) return;
  event.preventDefault();
  // A key that is held down must not flip a mark back and forth.
  if (!event.repeat || "jk".includes(key)) runCommand(page, key, event.shiftKey);
}
