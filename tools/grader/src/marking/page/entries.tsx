// The student's row of marks.csv.

import { useRef, useState } from "preact/hooks";
import { cellSaver } from "./actions.ts";
import { type Props, SignedBy } from "./parts.tsx";
import { shownMarks } from "./shown-marks.ts";

export function Entries({ page }: Props) {
  const { cells } = shownMarks(page);
  const { groups, chargesLateness } = page.view;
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
  const excuse = cellSaver(page, "excused");
  return (
    <details id="entries" open={isFilled}>
      <summary>
        Adjust, {chargesLateness && "extend, "}excuse or comment <kbd>m</kbd>
      </summary>
      <div class="fields">
        {numbers.map(([column, label]) => (
          <Field key={column} page={page} column={column} label={label} />
        ))}
        <Field page={page} column="comment" label="Comment to the student" />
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
            Excused: no score, and left alone in the gradebook{" "}
            <SignedBy signature={shownMarks(page).signedCells.excused} />
          </label>
        )}
      </div>
    </details>
  );
}

/** It is saved when it is left, or on Enter. Until then no news from the server replaces what is typed. */
function Field({ page, column, label }: Props & { column: string; label: string }) {
  const saved = shownMarks(page).cells[column] ?? "";
  const [typed, setTyped] = useState<string>();
  // The value from before the first key is kept, so that the server can notice another marker's change.
  const save = useRef<((text: string) => void) | undefined>(undefined);
  const props = {
    name: column,
    value: typed ?? saved,
    class: typed === undefined ? undefined : "unsaved",
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      const saver = cellSaver(page, column);
      save.current ??= (text) => saver(text, saved);
      setTyped(currentTarget.value);
    },
    onBlur({ currentTarget }: { currentTarget: { value: string } }) {
      save.current?.(currentTarget.value);
      save.current = undefined;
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
      {label} <SignedBy signature={shownMarks(page).signedCells[column]} />
      {column === "comment" ? (
        <textarea rows={3} {...props} />
      ) : (
        <input autocomplete="off" {...props} />
      )}
    </label>
  );
}
