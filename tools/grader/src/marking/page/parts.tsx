// Small pieces that several parts of the page use.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Desk } from "./desk.ts";

export interface Props {
  desk: Desk;
}

export const signed = (points: number): string =>
  `${points < 0 ? "−" : points > 0 ? "+" : ""}${Math.abs(points)}`;

export const students = (count: number): string => `${count} student${count === 1 ? "" : "s"}`;

/** While names are hidden, returns the text without the open student's. */
export function masker({ hidesNames, open }: Desk): (text: string) => string {
  const names = hidesNames ? (open?.work.names ?? []) : [];
  if (names.length === 0) return (text) => text;
  const choices = names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  const pattern = new RegExp(`(?<![a-z\\d])(${choices})(?![a-z\\d])`, "gi");
  return (text) => text.replace(pattern, "•••");
}

/** Gives the focus to an element when it appears. */
export function useFocus<T extends HTMLElement>() {
  const element = useRef<T>(null);
  useLayoutEffect(() => element.current?.focus(), []);
  return element;
}

/** The browser's own dialog keeps the focus inside, and closes on Escape. */
export function Dialog({
  desk,
  title,
  children,
}: Props & { title: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => {
    dialog.current?.close();
    desk.set({ dialog: undefined });
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onCancel={close}>
      <h2 id="dialog-title">{title}</h2>
      {children}
      <button type="button" class="button close" onClick={close}>
        Close <kbd>Esc</kbd>
      </button>
    </dialog>
  );
}
