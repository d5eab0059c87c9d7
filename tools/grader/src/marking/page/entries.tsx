// The student's row of marks.csv.

import { useRef, useState } from "preact/hooks";
import { cellSaver, shownMarks } from "./actions.ts";
import type { Props } from "./parts.tsx";

export function Entries({ desk }: Props) {
  const { cells } = shownMarks(desk);
  const { groups, chargesLateness } = desk.view;
  const isFilled = useRef(Object.values(cells).some(Boolean)).current;
  const numbers = [
    ["adjust", "Adjustment, + or −"],
    ["override", "Override the score"],
    ...(chargesLateness
      ? [
          ["extension_days", "Extension, in days"],
          ["days_late", "Days late to charge"],
        ]
      : []),
    ...groups.map(({ name }) => [name, `Mark for ${name}, typed`]),
  ] as [column: string, label: string][];
  const excuse = cellSaver(desk, "excused");
  return (
    <details class="card" id="entries" open={isFilled}>
      <summary>
        Adjust, {chargesLateness && "extend, "}excuse or comment <kbd>m</kbd>
      </summary>
      <div class="fields">
        {numbers.map(([column, label]) => (
          <Field key={column} desk={desk} column={column} label={label} />
        ))}
        <Field desk={desk} column="comment" label="Comment to the student" />
        {!groups.some(({ name }) => name.toLowerCase() === "excused") && (
          <label class="tick">
            <input
              type="checkbox"
              name="excused"
              checked={/^yes$/i.test(cells.excused ?? "")}
              onChange={({ currentTarget }) =>
                excuse(currentTarget.checked ? "yes" : "", cells.excused ?? "")
              }
            />{" "}
            Excused: no score, and left alone in the gradebook
          </label>
        )}
      </div>
    </details>
  );
}

/** It is saved when it is left, or on Enter. Until then no news from the server replaces what is typed. */
function Field({ desk, column, label }: Props & { column: string; label: string }) {
  const saved = shownMarks(desk).cells[column] ?? "";
  const [typed, setTyped] = useState<string>();
  const was = useRef<string | undefined>(undefined);
  const save = cellSaver(desk, column);
  const props = {
    name: column,
    value: typed ?? saved,
    class: typed === undefined ? undefined : "unsaved",
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      was.current ??= saved;
      setTyped(currentTarget.value);
    },
    onBlur({ currentTarget }: { currentTarget: { value: string } }) {
      if (was.current !== undefined) save(currentTarget.value, was.current);
      was.current = undefined;
      setTyped(undefined);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      (event.target as HTMLElement).blur();
    },
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Either branch is its control.
    <label class={column === "comment" ? "wide" : undefined}>
      {label}
      {column === "comment" ? (
        <textarea rows={3} {...props} />
      ) : (
        <input autocomplete="off" {...props} />
      )}
    </label>
  );
}
