// Small pieces that several parts of the page use.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StudentRow } from "../views.ts";
import type { PageState } from "./page-state.ts";

export interface Props {
  page: PageState;
}

export const signed = (points: number): string =>
  `${points < 0 ? "−" : points > 0 ? "+" : ""}${Math.abs(points)}`;

export const students = (count: number): string => `${count} student${count === 1 ? "" : "s"}`;

const states = {
  unmarked: "unmarked",
  check: "marks to check",
  marked: "marked",
  excused: "excused",
};

export const StateTag = ({ state }: { state: StudentRow["state"] }) => (
  <span class={`tag ${state === "marked" ? "good" : state === "unmarked" ? "plain" : "warn"}`}>
    {states[state]}
  </span>
);

/** Who made a mark. Where there is little room, the time shows under the pointer. */
export function SignedBy({
  signature,
  showsTime,
}: {
  showsTime?: boolean;
  signature?: { by?: string; at?: string };
}) {
  if (!signature?.at) return null;
  const when = new Date(signature.at).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return (
    <span class="signed" title={when}>
      {[signature.by, (showsTime || !signature.by) && when].filter(Boolean).join(", ")}
    </span>
  );
}

/** A row with a checkbox. */
export const Tick = (props: { isOn: boolean; onToggle(): void; children: ComponentChildren }) => (
  <label class={props.isOn ? "choice on" : "choice"}>
    <input type="checkbox" checked={props.isOn} onChange={props.onToggle} />
    {props.children}
  </label>
);

/** For a field whose text is still there when its form is closed and opened again. */
export const keptText = ({ typed }: PageState, name: string, otherwise = "") => ({
  defaultValue: typed.get(name) ?? otherwise,
  onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
    void typed.set(name, currentTarget.value),
});

/** Gives the focus to an element when it appears. */
export function useFocus<T extends HTMLElement>() {
  const element = useRef<T>(null);
  useLayoutEffect(() => element.current?.focus(), []);
  return element;
}

/** The browser's own dialog keeps the focus inside, and closes on Escape. */
export function Dialog({
  page,
  title,
  isNarrow,
  children,
}: Props & { title: string; isNarrow?: boolean; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => {
    dialog.current?.close();
    page.set({ dialog: undefined });
  };
  return (
    <dialog
      ref={dialog}
      class={isNarrow ? "narrow" : undefined}
      aria-labelledby="dialog-title"
      onCancel={close}
    >
      <h2 id="dialog-title">{title}</h2>
      {children}
      <button type="button" class="button close" onClick={close}>
        Close <kbd>Esc</kbd>
      </button>
    </dialog>
  );
}
