// Splits the class among its markers, and shows how far each has come.

import { useRef, useState } from "preact/hooks";
import { isToDo, markersOf } from "./filters.ts";
import { Dialog, type Props, students } from "./parts.tsx";
import { perform } from "./undo.ts";

export function TeamDialog({ page }: Props) {
  const all = page.view.students;
  const present = markersOf(page.view);
  const was = useRef(present);
  const [typed, setTyped] = useState((present.length > 0 ? present : [page.marker]).join(", "));
  const [isBySection, setBySection] = useState(false);
  const markers = [...new Set(typed.split(",").map((name) => name.trim()))].filter(Boolean);
  const sections = [...new Set(all.flatMap(({ section }) => section ?? []))].sort();
  const unshared = all.filter(({ marker }) => marker === undefined).length;

  function split(event: SubmitEvent) {
    event.preventDefault();
    const chosen = new FormData(event.currentTarget as HTMLFormElement).getAll("section");
    const bySection = sections.map((section, at) => ({ section, marker: `${chosen[at]}` }));
    const edit = {
      kind: "split" as const,
      markers,
      sections: isBySection ? bySection : undefined,
      was: was.current,
    };
    perform(page, "the split of the class", [edit], () => []);
    was.current = isBySection
      ? [...new Set(bySection.map(({ marker }) => marker))]
      : markers.slice(0, all.length);
  }
  function end() {
    perform(page, "ending the split", [{ kind: "split", markers: [], was: was.current }], () => []);
    was.current = [];
  }

  return (
    <Dialog page={page} title="Team">
      <p class="muted">
        "Next unmarked" never gives two markers the same student. Once the class is split, it also
        keeps each marker to their own share. A split changes no mark.
      </p>
      <ul class="rows" id="shares">
        {present.map((marker) => {
          const share = all.filter((row) => row.marker === marker);
          const done = share.filter(({ state }) => !isToDo(state)).length;
          return (
            <li key={marker}>
              <span>{marker === page.marker ? `${marker} (you)` : marker}</span>
              <progress aria-label={marker} value={done} max={share.length} />
              <span class="points">
                {done} of {share.length}
              </span>
            </li>
          );
        })}
      </ul>
      {present.length > 0 && unshared > 0 && (
        <p>In no share, and so open to every marker: {students(unshared)}.</p>
      )}
      <form onSubmit={split}>
        <label>
          The markers' names, with commas between them
          <input
            name="markers"
            required
            autocomplete="off"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <label class="tick">
          <input
            type="checkbox"
            name="by-section"
            disabled={sections.length === 0}
            checked={isBySection}
            onChange={({ currentTarget }) => setBySection(currentTarget.checked)}
          />{" "}
          Split by section, in place of evenly
          {sections.length === 0 &&
            ". For that, publish once with a --gradebook that has sections."}
        </label>
        {isBySection && (
          <div class="fields">
            {sections.map((section, at) => (
              <label key={`${section} ${markers}`}>
                {section}, {students(all.filter((row) => row.section === section).length)}
                <select name="section" required>
                  {markers.map((marker, place) => (
                    <option key={marker} selected={place === at % markers.length}>
                      {marker}
                    </option>
                  ))}
                </select>
              </label>
            ))}
          </div>
        )}
        <p class="buttons">
          <button type="submit" class="button primary">
            {present.length > 0 ? "Split again" : "Split the class"}
          </button>
          {present.length > 0 && (
            <button type="button" class="button" onClick={end}>
              End the split
            </button>
          )}
        </p>
      </form>
    </Dialog>
  );
}
