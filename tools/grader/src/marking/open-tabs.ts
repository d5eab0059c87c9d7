// Which student each tab has open. This is kept in the folder, so that it outlasts a restart and a second
// server can see it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "@goldleaf/base";
import * as z from "zod";
import { storeName, withMarksLock } from "#results";

/** A browser lets a tab in the background ask only once a minute. A tab that is closed says so. */
const [renewMs, lapseMs] = [60_000, 300_000];

/** `next` is the student who is held for this tab, so that its marker need not wait to go on. */
const tabSchema = z.object({
  tab: z.string(),
  marker: z.string(),
  student: z.string().optional(),
  next: z.string().optional(),
  at: z.number(),
});

export type OpenTab = z.infer<typeof tabSchema>;
type Held = Pick<OpenTab, "student" | "next">;

export class OpenTabs {
  readonly #dir: string;
  readonly #path: string;

  constructor(dir: string) {
    this.#dir = dir;
    this.#path = join(dir, storeName, "open-tabs.json");
  }

  /**
   * Records what a tab holds. `choose` is given the other tabs, which no other request can change
   * until it has chosen. Returns its choice and those tabs.
   */
  async update(tab: string, marker: string, choose: (others: OpenTab[]) => Held) {
    const decide = () => {
      const all = this.#read();
      const [own, others] = [
        all.find((open) => open.tab === tab),
        all.filter((open) => open.tab !== tab),
      ];
      const held = choose(others);
      const isSame = own?.student === held.student && own?.next === held.next;
      const isRecorded =
        isSame && (own === undefined || (own.marker === marker && Date.now() - own.at < renewMs));
      return { held, others, isRecorded };
    };
    const unlocked = decide();
    if (unlocked.isRecorded) return unlocked;
    return withMarksLock(this.#dir, () => {
      const { held, others } = decide();
      const own = (held.student ?? held.next) ? [{ tab, marker, ...held, at: Date.now() }] : [];
      writeWhole(this.#path, JSON.stringify([...others, ...own]));
      return { held, others };
    });
  }

  #read(): OpenTab[] {
    try {
      const all = z.array(tabSchema).parse(JSON.parse(readFileSync(this.#path, "utf8")));
      return all.filter(({ at }) => Date.now() - at < lapseMs);
    } catch {
      // Each tab soon says again what it has open.
      return [];
    }
  }
}
