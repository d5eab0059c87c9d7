// "Next unmarked", and the true reason if there is nobody to go to.

import type { PageState } from "./page-state.ts";
import { students } from "./parts.tsx";

/** The student whom the server has given to this tab. Undefined if there is none. */
export async function nextUnmarked(page: PageState): Promise<string | undefined> {
  const { presence } = page;
  const isTaken = presence.elsewhere.some(({ student }) => student === presence.next);
  if (!isTaken && page.candidates.some(({ id }) => id === presence.next)) return presence.next;
  return (await presence.ask(true))?.next;
}

export const goToNextUnmarked = (page: PageState): void =>
  page.go(async () => {
    const id = await nextUnmarked(page);
    if (id === undefined && !page.presence.trouble) {
      // Others may have marked those whom this page still takes to be left.
      await page.refresh().catch(() => {});
      page.set({ notice: whyNobody(page) });
    }
    return id;
  });

function whyNobody(page: PageState): string {
  const left = page.view.students.filter((row) => page.isLeft(row));
  const others = left.filter(({ id }) => id !== page.open?.id);
  if (left.length === 0) return "Everyone is marked. Press p to publish.";
  const here = left.length > others.length ? "This student is still to be marked. " : "";
  if (others.length === 0) return `${here}Nobody else is left.`;

  const { candidates, presence } = page;
  const inFilter = page.filtered.filter((row) => others.includes(row));
  if (inFilter.length === 0)
    return `${here}The filter leaves out ${students(others.length)} still to be marked.`;
  if (candidates.length === 0)
    return `${here}Nobody else is left in your share. Other markers have ${students(inFilter.length)} left. To help, press s and choose their share as the filter.`;
  const markers = presence.elsewhere
    .filter(({ student, next }) => candidates.some(({ id }) => id === student || id === next))
    .map(({ marker }) => marker || "another marker");
  return markers.length > 0
    ? `${here}What is left is open in another tab, with ${[...new Set(markers)].join(" and ")}.`
    : `${here}Somebody has just become free. Press n again.`;
}
