// Tells the server what this tab has open, and learns what the others have. The server gives out the next
// student.

import type { News } from "../views.ts";
import { request } from "./request.ts";
import { remembered } from "./storage.ts";

export interface Position {
  marker: string;
  student?: string;
  /** Those whom this marker could take next, the nearest first. */
  candidates: string[];
}

/** With so few left, none is held ahead, since that would keep a student from a marker who is free. */
const fewLeft = 4;
const maxWanted = 60;

export class Presence {
  elsewhere: News["elsewhere"] = [];
  /** The student whom the server holds for this tab. */
  next: string | undefined;
  /** The student whom the server has given to a waiting marker. No later request may let go of them. */
  given: string | undefined;
  /** Why the server cannot be reached. */
  trouble: string | undefined;
  readonly #position: () => Position;
  #last: Promise<unknown> = Promise.resolve();

  constructor(position: () => Position) {
    this.#position = position;
    addEventListener("pagehide", () =>
      navigator.sendBeacon("news", JSON.stringify({ tab: remembered.tab })),
    );
  }

  /**
   * Requests go one at a time, so that an older one never undoes a newer one. `needsNext` says that the
   * marker is waiting for a student.
   */
  ask(needsNext = false): Promise<News | undefined> {
    const asking = this.#last.then(() => this.#ask(needsNext));
    this.#last = asking;
    return asking;
  }

  async #ask(needsNext: boolean): Promise<News | undefined> {
    const { candidates, ...position } = this.#position();
    const wants = needsNext || candidates.length > fewLeft;
    if (!wants || !candidates.includes(this.next ?? "")) this.next = undefined;
    const wanted = wants ? [this.next ?? [], candidates.slice(0, maxWanted)].flat() : [];
    try {
      const news = await request<News>(
        "news",
        {},
        { tab: remembered.tab, ...position, student: this.given ?? position.student, wanted },
      );
      [this.next, this.elsewhere, this.trouble] = [news.next, news.elsewhere, undefined];
      if (needsNext) this.given = news.next;
      return news;
    } catch (error) {
      [this.next, this.trouble] = [undefined, (error as Error).message];
      return undefined;
    }
  }
}
