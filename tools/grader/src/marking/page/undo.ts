// Every action is performed here, together with the edits that take it back.

import type { Edit } from "../edits.ts";
import type { PageState } from "./page-state.ts";
import { newId } from "./storage.ts";

/** An action that cannot be taken back has no edits. It is listed all the same, so that `u` never skips it. */
const performed: { what: string; opposite: Edit[] }[] = [];

const send = (page: PageState, edits: Edit[]) =>
  page.outbox.add(
    edits.map((edit) => ({ ...edit, editId: newId(), by: page.marker || undefined })),
  );

/** `opposite` is asked once the edits are shown, so that it can say what its marker sees then. */
export function perform(
  page: PageState,
  what: string,
  edits: Edit[],
  opposite: () => Edit[],
): void {
  page.set({ notice: "" });
  send(page, edits);
  performed.push({ what, opposite: opposite() });
}

/** Goes to the student concerned first, so that no mark changes out of sight. */
export function undo(page: PageState): void {
  const last = performed.at(-1);
  const [first] = last?.opposite ?? [];
  function takeBack() {
    if (performed.at(-1) !== last) return;
    performed.pop();
    send(page, last?.opposite ?? []);
    const said = first
      ? `Undone: ${last?.what}.`
      : `Your last change, ${last?.what}, cannot be undone.`;
    page.set({ notice: last ? said : "There is nothing to undo." });
  }
  if (first && "student" in first && first.student !== page.open?.id) {
    page.show(first.student);
    void page.arrival.then((hasArrived) => hasArrived && takeBack());
  } else takeBack();
}
