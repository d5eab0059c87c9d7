// Keys that are pressed while the next student is loading. They wait, and then do what they would have done
// on a fast link. So once one has opened a field, the rest are text for that field, and never commands.

import { isField } from "./is-field.ts";
import type { PageState } from "./page-state.ts";

export type Key = Pick<KeyboardEvent, "key" | "shiftKey">;
type Field = HTMLInputElement | HTMLTextAreaElement;

const waiting: Key[] = [];
let isReplaying = false;

/**
 * After waiting keys are dropped, the marker may still be typing. Keys count as commands again only after a
 * pause this long.
 */
const pauseMs = 1500;
let ignoredUntil = 0;

export function isStillTyping(): boolean {
  if (Date.now() >= ignoredUntil) return false;
  ignoredUntil = Date.now() + pauseMs;
  return true;
}

export const mustWait = (page: PageState): boolean => page.isArriving || isReplaying;

export async function pressLater(
  page: PageState,
  key: Key,
  run: (key: Key) => void,
): Promise<void> {
  waiting.push(key);
  if (isReplaying) return;
  isReplaying = true;
  let hasArrived = true;
  while (waiting.length > 0) {
    while (page.isArriving) hasArrived = await page.arrival;
    // The page is drawn in a task that was queued before this one.
    await Promise.resolve();
    const [next, focused] = [waiting.shift() as Key, document.activeElement];
    // The keys are dropped if they were meant for a student who did not load, for a dialog that nobody has
    // read, or for another field.
    if (!hasArrived || next.key === "Tab" || (page.dialog && !isField(focused))) {
      waiting.length = 0;
      ignoredUntil = Date.now() + pauseMs;
      page.set({
        notice: `${page.notice} The keys that you pressed while waiting were ignored.`.trim(),
      });
    } else if (isField(focused)) typeInto(focused as Field, next);
    else run(next);
  }
  isReplaying = false;
}

function typeInto(field: Field, { key, shiftKey }: Key): void {
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  const isNewLine = key === "Enter" && shiftKey;
  if ([...key].length === 1 || isNewLine)
    field.setRangeText(isNewLine ? "\n" : key, start, end, "end");
  else if (key === "Backspace") field.setRangeText("", Math.max(0, start - 1), end, "end");
  else {
    const isLeftToBrowser = field.dispatchEvent(
      new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }),
    );
    if (isLeftToBrowser && key === "Enter") field.form?.requestSubmit();
    return;
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
