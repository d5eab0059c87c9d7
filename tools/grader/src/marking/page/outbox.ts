// Sends edits in order, and keeps each until the server has it on disk.

import type { Edit } from "../edits.ts";
import type { ClassView, MarksView } from "../views.ts";
import { type RequestFailed, request } from "./request.ts";
import { withStorage } from "./storage.ts";

export interface Refused {
  edit: Edit;
  reason: string;
  isConflict: boolean;
}

export interface Saved {
  view: ClassView;
  marks?: MarksView;
}

const retryMs = 1000;

export class Outbox {
  pending: Edit[] = [];
  /** These stay on the page until the marker has dealt with them. */
  refused: Refused[] = [];
  /** The ids of the edits that were refused, unless the marker has since insisted. */
  readonly neverSaved = new Set<string | undefined>();
  /** Why the pending edits cannot be saved at present. */
  trouble: string | undefined;
  readonly #key: string;
  readonly #onChange: (saved?: Saved) => void;
  #isSending = false;

  /**
   * Takes over the unsaved edits that other tabs of this class have left in the browser's storage. If such
   * a tab is still open, both send the edit, and the server recognises the repeat by its id.
   */
  constructor(folder: string, tab: string, onChange: (saved?: Saved) => void) {
    const prefix = `goldleaf ${folder} `;
    this.#key = `${prefix}${Date.now()} ${tab}`;
    this.#onChange = onChange;
    withStorage((storage) => {
      const keys = Object.keys(storage)
        .filter((key) => key.startsWith(prefix))
        .sort();
      this.pending = keys.flatMap((key) => JSON.parse(storage.getItem(key) ?? "[]"));
      this.#store();
      for (const key of keys) if (key !== this.#key) storage.removeItem(key);
    });
    void this.#sendAll();
  }

  add(edits: Edit[]): void {
    this.pending.push(...edits);
    this.#store();
    void this.#sendAll();
    this.#onChange();
  }

  /** With `insist`, the edit is sent again, and replaces what the other marker wrote. */
  settle(refused: Refused, insist: boolean): void {
    this.refused = this.refused.filter((other) => other !== refused);
    if (insist) this.neverSaved.delete(refused.edit.editId);
    this.add(insist ? [{ ...refused.edit, was: undefined, over: undefined } as Edit] : []);
  }

  async #sendAll(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let [edit] = this.pending; edit; [edit] = this.pending) {
      let saved: Saved | undefined;
      try {
        saved = await request<Saved>("edit", {}, edit);
      } catch (error) {
        const { status, message } = error as RequestFailed;
        if (status !== 400 && status !== 409) {
          this.trouble = message;
          this.#onChange();
          await new Promise((resolve) => setTimeout(resolve, retryMs));
          continue;
        }
        this.neverSaved.add(edit.editId);
        this.refused.push({ edit, reason: message, isConflict: status === 409 });
      }
      this.trouble = undefined;
      this.pending.shift();
      this.#store();
      this.#onChange(saved);
    }
    this.#isSending = false;
  }

  #store(): void {
    const unsaved = [...this.refused.map(({ edit }) => edit), ...this.pending];
    withStorage((storage) =>
      unsaved.length > 0
        ? storage.setItem(this.#key, JSON.stringify(unsaved))
        : storage.removeItem(this.#key),
    );
  }
}
