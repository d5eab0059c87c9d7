import { useState } from "preact/hooks";
import { filtersOf } from "./filters.ts";
import { Dialog, type Props } from "./parts.tsx";

const rowsShown = 200;

const states = {
  unmarked: "unmarked",
  check: "marks to check",
  marked: "marked",
  excused: "excused",
};

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function StudentsDialog({ desk }: Props) {
  const [query, setQuery] = useState("");
  const matching = (text: string) =>
    desk.filtered.filter((row) =>
      plain(text)
        .split(/\s+/)
        .every((word) => plain(desk.nameOf(row)).includes(word)),
    );
  const found = matching(query);
  function openFirst({ key, currentTarget }: KeyboardEvent) {
    const [first] = matching((currentTarget as HTMLInputElement).value);
    if (key === "Enter" && first) desk.show(first.id);
  }
  return (
    <Dialog desk={desk} title="Students">
      <div class="fields">
        <label>
          Name; Enter opens the first
          <input
            autocomplete="off"
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
            onKeyDown={openFirst}
          />
        </label>
        <label>
          Filter, also for Next and Back
          <select
            value={desk.filter}
            onChange={({ currentTarget }) => desk.set({ filter: currentTarget.value })}
          >
            {filtersOf(desk.view).map(({ name, label }) => (
              <option key={name} value={name}>
                {label.slice(0, 70)}
              </option>
            ))}
          </select>
        </label>
      </div>
      <ul class="rows">
        {found.slice(0, rowsShown).map((row) => (
          <li key={row.id}>
            <button type="button" class="link" onClick={() => desk.show(row.id)}>
              {desk.nameOf(row)}
            </button>
            <span class={`tag ${row.state === "marked" ? "good" : "warn"}`}>
              {states[row.state]}
            </span>
            <span class="points">
              {row.score ?? "–"}/{row.maxScore}
            </span>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="muted">Nobody fits.</p>}
      {found.length > rowsShown && (
        <p class="muted">And {found.length - rowsShown} more; type a name to find one.</p>
      )}
    </Dialog>
  );
}
