// One manual group: its mark, and the items that give it.

import { codeSpans } from "#code-spans";
import type { ClassView } from "../views.ts";
import { hasFullMarks, toggleFull, toggleItem } from "./actions.ts";
import { ItemForm } from "./item-form.tsx";
import { type Props, SignedBy, signed, Tick } from "./parts.tsx";
import { shownMarks } from "./shown-marks.ts";
import { perform } from "./undo.ts";

export function Rubric({ page, group }: Props & { group: ClassView["groups"][number] }) {
  const { name, points, from, isBonus } = group;
  const marks = shownMarks(page);
  const own = marks.groups.find((marked) => marked.name === name);
  const form = page.itemForm?.group === name ? page.itemForm : undefined;
  const items = page.view.rubric.filter((item) => item.group === name);
  const isFull = hasFullMarks(page, name);
  function switchStart() {
    const edit = { kind: "start", group: name, from } as const;
    const isUsed = items.some(({ holders }) => holders > 0);
    if (!isUsed || confirm(`This changes the mark of everyone who has an item in ${name}.`))
      perform(
        page,
        "where a mark starts",
        [{ ...edit, from: from === "full" ? "zero" : "full" }],
        () => [edit],
      );
  }

  return (
    <section class="group-marks" aria-label={name}>
      <h2>
        {name} {isBonus && <span class="muted">bonus</span>}
        <span class="points mark">
          {own?.score ?? "–"}/{points}
        </span>
      </h2>
      {marks.cells[name] && (
        <p class="warn">
          The mark is typed in below, as {marks.cells[name]}, and that wins over these items.
        </p>
      )}
      <div class="item">
        <Tick isOn={isFull} onToggle={() => toggleFull(page, name)}>
          <kbd>{isBonus ? "" : "f"}</kbd> <b class="points">{points}</b>
          <span>Full marks {isFull && <SignedBy signature={own?.signed} />}</span>
        </Tick>
      </div>
      {items.map((item) =>
        form?.id === item.id ? (
          <ItemForm key={item.id} page={page} group={name} item={item} />
        ) : (
          <div key={item.id} class="item">
            <Tick isOn={marks.items.includes(item.id)} onToggle={() => toggleItem(page, item)}>
              <kbd>{item.key}</kbd> <b class="points">{signed(item.points)}</b>
              <span>
                {codeSpans(item.text)}{" "}
                {marks.items.includes(item.id) && (
                  <SignedBy signature={marks.signedItems[item.id]} />
                )}
              </span>
            </Tick>
            <button
              type="button"
              class="link"
              aria-label={`Change ${item.text}`}
              onClick={() => page.set({ itemForm: { group: name, id: item.id } })}
            >
              Change
            </button>
          </div>
        ),
      )}
      {form && form.id === undefined ? (
        <ItemForm page={page} group={name} />
      ) : (
        <p class="under">
          <button
            type="button"
            class="link"
            onClick={() => page.set({ itemForm: { group: name } })}
          >
            Add an item <kbd>a</kbd>
          </button>
          {items.length > 0 && (
            <button
              type="button"
              class="link"
              title="Switch between full marks and 0"
              onClick={switchStart}
            >
              Items count from {from === "full" ? points : 0}
            </button>
          )}
        </p>
      )}
    </section>
  );
}
