// The browser's own focus is the cursor in the code, so a screen reader follows it too.

import type { Frame } from "#model";
import type { LineView } from "../views.ts";
import { type Desk, newId } from "./desk.ts";

/** A comment keeps so many lines on each side of its own. */
const context = 2;

/** Names a line on the page. */
export const anchorOf = ({ file, cell, line }: Pick<Frame, "file" | "cell" | "line">): string =>
  JSON.stringify([file, cell ?? 0, line]);

export function focusLine(anchor: string, block: ScrollLogicalPosition = "center"): void {
  const line = document.querySelector<HTMLElement>(`.line[data-anchor="${CSS.escape(anchor)}"]`);
  line?.focus({ preventScroll: true });
  line?.scrollIntoView({ block });
}

/** From outside the code, it starts at the first line that can be seen. */
export function moveFocus(selector: string, step: number): void {
  const pane = document.querySelector("#code") as HTMLElement;
  const all = Array.from(pane.querySelectorAll<HTMLElement>(selector));
  const from = document.activeElement as HTMLElement;
  if (from === pane || !pane.contains(from)) {
    const { top } = pane.getBoundingClientRect();
    all
      .find((one) => one.getBoundingClientRect().top >= top + (selector === ".line" ? 30 : 0))
      ?.focus();
    return;
  }
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = all.filter((one) => from.compareDocumentPosition(one) & side);
  const target = step > 0 ? (beyond[step - 1] ?? beyond.at(-1)) : (beyond.at(step) ?? beyond[0]);
  target?.focus({ preventScroll: true });
  if (selector === ".line") target?.scrollIntoView({ block: "nearest" });
  else target?.closest(".file")?.scrollIntoView({ block: "start" });
}

export function nextPlace(desk: Desk): void {
  const anchors = desk.open?.work.places.map(anchorOf) ?? [];
  const at = anchors.indexOf((document.activeElement as HTMLElement).dataset.anchor ?? "");
  const next = anchors[(at + 1) % anchors.length];
  if (next) focusLine(next);
  else desk.set({ notice: "The results point to no line." });
}

export const commentOnFocus = (desk: Desk): void =>
  startComment(desk, (document.activeElement as HTMLElement).dataset.anchor ?? "");

/** With an empty `anchor` the comment is on the work as a whole. */
export function startComment(desk: Desk, anchor: string): void {
  const [path, cell, line] = anchor ? (JSON.parse(anchor) as [string, number, number]) : [];
  const file = desk.open?.work.files.find((one) => one.path === path);
  const section = file?.sections?.find((one) => (one.cell ?? 0) === cell);
  if (!file || !section || !line) {
    desk.set({ draft: { id: newId(), text: "", anchor: "" } });
    return;
  }
  const firstLine = Math.max(1, line - context);
  const textOf = ({ tokens }: LineView) => tokens.map(([text]) => text).join("");
  const excerpt = {
    firstLine,
    lines: section.lines.slice(firstLine - 1, line + context).map(textOf),
  };
  const place = { file: file.path, fileId: file.id, cell: section.cell, line, excerpt };
  desk.set({ draft: { id: newId(), text: "", anchor, place } });
}
