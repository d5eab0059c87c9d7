// One manual group: its mark, and the items that give it.

import { useRef } from "preact/hooks";
import { codeSpans } from "#code-spans";
import type { ClassView } from "../views.ts";
import { hasFullMarks, perform, setFull, shownMarks, toggleItem } from "./actions.ts";
import { newId } from "./desk.ts";
import { type Props, signed, students, useFocus } from "./parts.tsx";

type Group = ClassView["groups"][number];
type Item = ClassView["rubric"][number];

export function Rubric({ desk, group }: Props & { group: Group }) {
  const { name, points, from, isBonus } = group;
  const marks = shownMarks(desk);
  const score = marks.groups.find((one) => one.name === name)?.score ?? null;
  const form = desk.itemForm?.group === name ? desk.itemForm : undefined;
  const items = desk.view.rubric.filter((item) => item.group === name);
  const isFull = hasFullMarks(desk, name);
  function switchStart() {
    const edit = { kind: "start", group: name, from } as const;
    const isUsed = items.some(({ holders }) => holders > 0);
    if (!isUsed || confirm(`This changes the mark of everyone who has an item in ${name}.`))
      perform(
        desk,
        "where a mark starts",
        [{ ...edit, from: from === "full" ? "zero" : "full" }],
        [edit],
      );
  }

  return (
    <section class="card group-marks" aria-label={name}>
      <h2>
        {name} {isBonus && <span class="muted">bonus</span>}
        <span class="points mark">
          {score ?? "–"}/{points}
        </span>
      </h2>
      {marks.cells[name] && (
        <p class="warn">
          The mark is typed in below, as {marks.cells[name]}, and that wins over these items.
        </p>
      )}
      <div class="item">
        <button type="button" aria-pressed={isFull} onClick={() => setFull(desk, [name], !isFull)}>
          <kbd>{isBonus ? "" : "f"}</kbd> <b class="points">{points}</b> <span>Full marks</span>
        </button>
      </div>
      {items.map((item) =>
        form?.id === item.id ? (
          <ItemForm key={item.id} desk={desk} group={group} item={item} />
        ) : (
          <div key={item.id} class="item">
            <button
              type="button"
              aria-pressed={marks.items.includes(item.id)}
              onClick={() => toggleItem(desk, item.id)}
            >
              <kbd>{item.key}</kbd> <b class="points">{signed(item.points)}</b>{" "}
              <span>{codeSpans(item.text)}</span>
            </button>
            <button
              type="button"
              class="link"
              aria-label={`Change ${item.text}`}
              onClick={() => desk.set({ itemForm: { group: name, id: item.id } })}
            >
              Change
            </button>
          </div>
        ),
      )}
      {form && form.id === undefined ? (
        <ItemForm desk={desk} group={group} />
      ) : (
        <p class="under">
          <button
            type="button"
            class="link"
            onClick={() => desk.set({ itemForm: { group: name } })}
          >
            Add an item {group === desk.view.groups[0] && <kbd>a</kbd>}
          </button>
          {items.length > 0 && (
            <button type="button" class="link" onClick={switchStart}>
              Items count from {from === "full" ? points : 0}; switch
            </button>
          )}
        </p>
      )}
    </section>
  );
}

/** A new item is also given to the student on the screen, who is the reason for it. */
function ItemForm({ desk, group, item }: Props & { group: Group; item?: Item }) {
  const first = useFocus<HTMLInputElement>();
  // What the marker saw at the start is what another marker must not have changed meanwhile.
  const was = useRef(item && { text: item.text, points: item.points }).current;
  const close = () => desk.set({ itemForm: undefined });
  const usualSign = group.from === "full" ? "-" : "+";

  function save(event: SubmitEvent) {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    const written = `${data.get("points")}`.trim().replace("−", "-").replace(",", ".");
    const points = Number(/^[-+]/.test(written) ? written : usualSign + written) || 0;
    const now = { text: `${data.get("text")}`.trim(), points };
    const edit = { kind: "define-item" as const, id: item?.id ?? newId(), group: group.name };
    close();
    perform(
      desk,
      "a change to an item",
      [{ ...edit, ...now, was }],
      was ? [{ ...edit, ...was, was: now }] : [],
    );
    if (!item) toggleItem(desk, edit.id);
  }
  function remove({ id, text, holders }: Item) {
    if (
      holders > 0 &&
      !confirm(
        `Remove "${text}" from the rubric, and from ${students(holders)}? This cannot be undone.`,
      )
    )
      return;
    close();
    perform(desk, "", [{ kind: "remove-item", id }], []);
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
          defaultValue={was?.text}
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
          defaultValue={was ? signed(was.points) : `${usualSign}1`}
        />
      </label>
      <small>
        {item
          ? `A change reaches everyone who has it: ${students(item.holders)}.`
          : "This student gets it."}{" "}
        −1 takes a point off, and +1 adds one.
      </small>
      <p>
        <button type="submit" class="button primary">
          Save
        </button>{" "}
        <button type="button" class="button" onClick={close}>
          Cancel
        </button>{" "}
        {item && (
          <button type="button" class="button" onClick={() => remove(item)}>
            Remove
          </button>
        )}
      </p>
    </form>
  );
}
