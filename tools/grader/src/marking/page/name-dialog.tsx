// Asks who is marking. The browser keeps the answer.

import { markersOf } from "./filters.ts";
import { Dialog, type Props } from "./parts.tsx";

export function NameDialog({ page }: Props) {
  const choose = (marker: string) => page.set({ marker, dialog: undefined });
  function save(event: SubmitEvent) {
    event.preventDefault();
    choose(`${new FormData(event.currentTarget as HTMLFormElement).get("marker")}`.trim());
  }
  const markers = markersOf(page.view);
  return (
    <Dialog page={page} title="Who is marking?" isNarrow>
      <form onSubmit={save}>
        <label>
          Your name
          <input
            name="marker"
            required
            pattern=".*\S.*"
            maxLength={60}
            autocomplete="off"
            autofocus
          />
        </label>
        <p class="muted">
          It is recorded with each of your marks. Other markers see it, and students do not.
        </p>
        <p class="buttons">
          <button type="submit" class="button primary">
            Start marking
          </button>
          {markers.length > 0 && "or continue as"}
          {markers.map((marker) => (
            <button key={marker} type="button" class="button" onClick={() => choose(marker)}>
              {marker}
            </button>
          ))}
        </p>
      </form>
    </Dialog>
  );
}
