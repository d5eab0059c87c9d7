import { useState } from "preact/hooks";
import { filtersOf } from "./filters.ts";
import { Dialog, type Props, StateTag } from "./parts.tsx";

const rowsShown = 200;

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function StudentsDialog({ page }: Props) {
  const [query, setQuery] = useState("");
  const matching = (text: string) =>
    page.filtered.filter((row) =>
      plain(text)
        .split(/\s+/)
        .every((word) => plain(`${row.name} ${row.handles ?? ""}`).includes(word)),
    );
  const found = matching(query);
  function openFirst({ key, currentTarget }: KeyboardEvent) {
    const [first] = matching((currentTarget as HTMLInputElement).value);
    if (key !== "Enter" || first === undefined) return;
    page.set({ dialog: undefined });
    page.show(first.id);
  }
  return (
    <Dialog page={page} title="Students">
      <div class="fields">
        <label>
          Name, login or address. Enter opens the first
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
            value={page.filter}
            onChange={({ currentTarget }) => page.setFilter(currentTarget.value)}
          >
            {filtersOf(page.view).map(({ name, label }) => (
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
            <button type="button" class="link" onClick={() => page.show(row.id)}>
              {row.name}
            </button>
            <span>
              {row.marker && <span class="signed">{row.marker}</span>}{" "}
              <StateTag state={row.state} />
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
