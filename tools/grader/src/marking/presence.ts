// The requests by which tabs keep out of each other's way.

import * as z from "zod";
import type { MarkedClass } from "./marked-class.ts";
import type { OpenTab, OpenTabs } from "./open-tabs.ts";
import { isToDo } from "./snapshot.ts";
import type { News } from "./views.ts";

export const presenceSchema = z.object({
  tab: z.string().max(100),
  marker: z.string().max(60).default(""),
  /** The student on the screen. A tab that is being closed has none. */
  student: z.string().optional(),
  /** The tab would like to be given the first of these that is free, as its next student. */
  wanted: z.array(z.string()).default([]),
});

export async function newsFor(
  { tab, marker, student, wanted }: z.infer<typeof presenceSchema>,
  marked: MarkedClass,
  tabs: OpenTabs,
): Promise<Omit<News, "isAnonymous">> {
  function isFree(id: string, others: OpenTab[]): boolean {
    if (others.some((other) => other.student === id || other.next === id)) return false;
    const { snapshot } = marked.readOrLast();
    const result = snapshot.byId.get(id);
    return result !== undefined && isToDo(snapshot.stateOf(result));
  }
  const { held, others } = await tabs.update(tab, marker, (others) => ({
    student,
    next: wanted.find((id) => id !== student && isFree(id, others)),
  }));
  return {
    revision: marked.revision,
    next: held.next,
    elsewhere: others.map(({ marker, student, next }) => ({ marker, student, next })),
  };
}
