// The cursor in the code. It is the browser's own focus, so that a screen reader follows it too. The line
// that had the focus last stays the current one while the marker uses the rubric.

import type { Frame } from "#model";
import type { LineView } from "../views.ts";
import type { PageState } from "./page-state.ts";
import { newId } from "./storage.ts";

/** A comment keeps so many lines on each side of its own. */
const context = 2;

/** Names a line on the page. */
export const anchorOf = ({ file, cell, line }: Pick<Frame, "file" | "cell" | "line">): string =>
  JSON.stringify([file, cell ?? 0, line]);

const currentLine = () => document.querySelector<HTMLElement>(".line[aria-current]");

export function makeCurrent(line: Element | null): void {
  currentLine()?.removeAttribute("aria-current");
  line?.setAttribute("aria-current", "true");
}

export const returnToLine = (): void => currentLine()?.focus({ preventScroll: true });

export function leaveLine(): void {
  currentLine()?.blur();
  makeCurrent(null);
}

export function focusLine(anchor: string, block: ScrollLogicalPosition = "center"): void {
  const line = document.querySelector<HTMLElement>(`.line[data-anchor="${CSS.escape(anchor)}"]`);
  line?.focus({ preventScroll: true });
  line?.scrollIntoView({ block });
}

/** From outside the code, it starts at the first line that can be seen. */
export function moveFocus(selector: string, step: number): void {
  const pane = document.querySelector("#code") as HTMLElement;
  const all = Array.from(pane.querySelectorAll<HTMLElement>(selector));
  const focused = document.activeElement as HTMLElement;
  const from = focused !== pane && pane.contains(focused) ? focused : (currentLine() ?? focused);
  if (from === pane || !pane.contains(from)) {
    const { top } = pane.getBoundingClientRect();
    all
      .find((line) => line.getBoundingClientRect().top >= top + (selector === ".line" ? 30 : 0))
      ?.focus();
    return;
  }
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = all.filter((line) => from.compareDocumentPosition(line) & side);
  const target = step > 0 ? (beyond[step - 1] ?? beyond.at(-1)) : (beyond.at(step) ?? beyond[0]);
  target?.focus({ preventScroll: true });
  if (selector === ".line") target?.scrollIntoView({ block: "nearest" });
  else target?.closest(".file")?.scrollIntoView({ block: "start" });
}

export function nextPlace(page: PageState): void {
  const anchors = page.open?.work.places.map(anchorOf) ?? [];
  const at = anchors.indexOf(currentLine()?.dataset.anchor ?? "");
  const next = anchors[(at + 1) % anchors.length];
  if (next) focusLine(next);
  else page.set({ notice: "The results point to no line." });
}

export const commentOnLine = (page: PageState): void =>
  startComment(page, currentLine()?.dataset.anchor ?? "");

/** With an empty `anchor` the comment is on the work as a whole. */
export function startComment(page: PageState, anchor: string): void {
  const unfinished = page.putAside
    .get(page.open?.id ?? "")
    ?.find((draft) => draft.anchor === anchor);
  if (unfinished) {
    page.set({ draft: unfinished });
    return;
  }
  const [path, cell, line] = anchor ? (JSON.parse(anchor) as [string, number, number]) : [];
  const file = page.open?.work.files.find((shown) => shown.path === path);
  const section = file?.sections?.find((shown) => (shown.cell ?? 0) === cell);
  if (!file || !section || !line) {
    page.set({ draft: { id: newId(), text: "", was: "", anchor: "" } });
    return;
  }
  const firstLine = Math.max(1, line - context);
  const textOf = ({ tokens }: LineView) => tokens.map(([text]) => text).join("");
  const excerpt = {
    firstLine,
    lines: section.lines.slice(firstLine - 1, line + context).map(textOf),
  };
  const place = { file: file.path, fileId: file.id, cell: section.cell, line, excerpt };
  page.set({ draft: { id: newId(), text: "", was: "", anchor, place } });
}
