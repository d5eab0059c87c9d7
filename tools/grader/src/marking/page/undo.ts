// Every action is performed here, together with the edits that take it back.

import type { Edit } from "../edits.ts";
import type { PageState } from "./page-state.ts";
import { newId } from "./storage.ts";

/**
 * An action that cannot be undone has no `opposite` edits. It is still listed, so that `u` never skips it.
 */
const performed: { what: string; opposite: Edit[] }[] = [];

const withIdAndMarker = ({ marker }: PageState, edits: Edit[]): Edit[] =>
  edits.map((edit) => ({ ...edit, editId: newId(), by: marker || undefined }));

/**
 * `opposite` is called after the edits are queued, so that its own edits can say what the marker sees then.
 */
export function perform(
  page: PageState,
  what: string,
  edits: Edit[],
  opposite: () => Edit[],
): void {
  page.set({ notice: "" });
  const sent = withIdAndMarker(page, edits);
  page.outbox.add(sent);
  const undoes = (at: number) => (sent[at] ?? sent[0])?.editId;
  performed.push({
    what,
    opposite: opposite().map((edit, at) => ({ ...edit, undoes: undoes(at) })),
  });
}

/** Goes to the student concerned first, so that no mark changes out of sight. */
export function undo(page: PageState): void {
  const last = performed.at(-1);
  const [first] = last?.opposite ?? [];
  function takeBack() {
    if (performed.at(-1) !== last) return;
    performed.pop();
    const saved = last?.opposite.filter(({ undoes }) => !page.outbox.neverSaved.has(undoes)) ?? [];
    page.outbox.add(withIdAndMarker(page, saved));
    const why = first ? "was not saved, so there is nothing to undo" : "cannot be undone";
    const said =
      saved.length > 0 ? `Undone: ${last?.what}.` : `Your last change, ${last?.what}, ${why}.`;
    page.set({ notice: last ? said : "There is nothing to undo." });
  }
  if (first && "student" in first && first.student !== page.open?.id) {
    page.show(first.student);
    void page.arrival.then((hasArrived) => hasArrived && takeBack());
  } else takeBack();
}
