// Adds an item to the rubric, or changes one. A new item is also given to the student who is open.

import { useRef } from "preact/hooks";
import type { Edit } from "../edits.ts";
import type { ClassView } from "../views.ts";
import { itemEdit } from "./actions.ts";
import { returnToLine } from "./code-focus.ts";
import { keptText, type Props, signed, students, useFocus } from "./parts.tsx";
import { newId } from "./storage.ts";
import { perform } from "./undo.ts";

type Item = ClassView["rubric"][number];

export function ItemForm({ page, group, item }: Props & { group: string; item?: Item }) {
  const first = useFocus<HTMLInputElement>();
  // The wording from when the form opened is kept, so that the server can notice another marker's change.
  const was = useRef(item && { text: item.text, points: item.points }).current;
  const { groups } = page.view;
  const signIn = (name: string) =>
    groups.find((other) => other.name === name)?.from === "full" ? "-" : "+";
  function close() {
    page.set({ itemForm: undefined });
    returnToLine();
  }

  function save(event: SubmitEvent) {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    const chosen = `${data.get("group") ?? group}`;
    const written = `${data.get("points")}`.trim().replace("−", "-").replace(",", ".");
    const points = Number(/^[-+]/.test(written) ? written : signIn(chosen) + written) || 0;
    const now = { text: `${data.get("text")}`.trim(), points };
    const edit = { kind: "define-item" as const, id: item?.id ?? newId(), group: chosen, ...now };
    close();
    if (was) {
      perform(page, "a change to an item", [{ ...edit, was }], () => [
        { ...edit, ...was, was: now },
      ]);
      return;
    }
    page.typed.delete("new item");
    const given = itemEdit(page, edit, true);
    const removal: Edit = { kind: "remove-item", id: edit.id, was: { ...now, holders: 0 } };
    perform(page, "a new item", [edit, given], () => [itemEdit(page, edit, false), removal]);
  }
  function remove({ id, text, points, holders }: Item) {
    if (
      holders > 0 &&
      !confirm(
        `Remove "${text}" from the rubric, and from ${students(holders)}? This cannot be undone.`,
      )
    )
      return;
    close();
    perform(
      page,
      "the removal of an item",
      [{ kind: "remove-item", id, was: { text, points, holders } }],
      () => [],
    );
  }

  return (
    <form class="item-form" onSubmit={save} onKeyDown={({ key }) => key === "Escape" && close()}>
      <label>
        What it is for
        <input
          ref={first}
          name="text"
          required
          pattern=".*\S.*"
          autocomplete="off"
          {...(was ? { defaultValue: was.text } : keptText(page, "new item"))}
        />
      </label>
      <label>
        Points
        <input
          name="points"
          required
          autocomplete="off"
          pattern=" *[\-+−]?(\d+|\d*[.,]\d\d?) *"
          title="A number, such as -1 or +0.5"
          defaultValue={was ? signed(was.points) : `${signIn(group)}1`}
        />
      </label>
      {!item && groups.length > 1 && (
        <label class="wide">
          Group
          <select name="group">
            {groups.map(({ name }) => (
              <option key={name} value={name} selected={name === group}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <small>
        {item
          ? `A change reaches everyone who has it: ${students(item.holders)}.`
          : "This student gets it."}{" "}
        −1 takes a point off, and +1 adds one.
      </small>
      <p class="buttons">
        <button type="submit" class="button primary">
          Save
        </button>
        <button type="button" class="button" onClick={close}>
          Cancel
        </button>
        {item && (
          <button type="button" class="button" onClick={() => remove(item)}>
            Remove
          </button>
        )}
      </p>
    </form>
  );
}
