// Sends edits in order, and keeps each until the server has it on disk.

import type { Edit } from "../edits.ts";
import type { ClassView, MarksView } from "../views.ts";

class RequestFailed extends Error {
  /** It is 0 if the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function request<T>(
  path: string,
  query: Record<string, string> = {},
  body?: unknown,
): Promise<T> {
  const sending = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  let status = 0;
  let text = "";
  try {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, sending);
    text = await response.text();
    status = response.status;
  } catch {
    text = `grade mark does not answer. If it has stopped, start it again with --port ${location.port}`;
  }
  if (status === 403)
    text = "grade mark was started again. Open the address that it printed, in this browser";
  if (status !== 200) throw new RequestFailed(status, text);
  return JSON.parse(text);
}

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
  /** Why the pending edits cannot be saved at present. */
  trouble: string | undefined;
  readonly #key: string;
  readonly #onChange: (saved?: Saved) => void;
  #isSending = false;

  /** Takes over what earlier pages of this class left unsaved in the browser's storage. */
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
      for (const key of keys) storage.removeItem(key);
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
    this.refused = this.refused.filter((one) => one !== refused);
    this.add(insist ? [{ ...refused.edit, was: undefined } as Edit] : []);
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

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // A browser may have its storage turned off. Edits then last as long as the tab, which warns before it closes.
  }
}
