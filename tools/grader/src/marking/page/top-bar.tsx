// Whose work is open and how far the class is. Above that are the commands that are needed less often.

import { filtersOf, isToDo } from "./filters.ts";
import { commands, runCommand } from "./keys.ts";
import { type Props, StateTag } from "./parts.tsx";
import { Alerts, Saving } from "./saving.tsx";

export function TopBar({ page }: Props) {
  const { students, title, bugs, questions, hidesNames, hasUnpublishedMarks } = page.view;
  const row = students.find(({ id }) => id === page.open?.id);
  const open = questions.filter(({ verdict }) => verdict === undefined).length;
  const filter = filtersOf(page.view).find(({ name }) => name === page.filter && name !== "all");
  const button = (name: keyof typeof commands, label: string, look = "quiet", note?: string) => (
    <button
      type="button"
      class={look}
      title={commands[name].does}
      onClick={() => runCommand(page, commands[name].key)}
    >
      {label} {note && <span class="tag warn">{note}</span>}
      <kbd>{commands[name].key}</kbd>
    </button>
  );
  return (
    <header>
      <nav aria-label="The class">
        <strong>{title}</strong>
        {button("students", "Students")}
        {bugs.length > 0 && button("bugs", "Common bugs")}
        {questions.length > 0 &&
          button("questions", "Questions", "quiet", open > 0 ? `${open} open` : undefined)}
        {button("team", "Team")}
        {button(
          "publish",
          "Publish",
          "quiet",
          hasUnpublishedMarks ? "marks not published" : undefined,
        )}
        <span class="spacer" />
        {hidesNames !== "always" && button("hide", hidesNames ? "Show names" : "Hide names")}
        {button("help", "Keys")}
        <button
          type="button"
          class="quiet"
          id="marker"
          title="Change your name"
          onClick={() => page.set({ dialog: "name" })}
        >
          Marking as <strong>{page.marker}</strong>
        </button>
      </nav>
      <div class="who">
        <h1 aria-live="polite">{row?.name ?? "No student"}</h1>
        <p class="about-student">
          {row && <StateTag state={row.state} />}
          {row?.isLate && <span class="tag warn">late</span>}
          {row?.marker && row.marker !== page.marker && (
            <span class="tag warn">in the share of {row.marker}</span>
          )}
          {button("feedback", "Their page")}
        </p>
        <Progress page={page} filter={filter?.label} />
        <Saving page={page} />
        <nav aria-label="Go to another student">
          {button("undo", "Undo")}
          {button("back", "Back", "button")}
          {button("forward", "Next", "button")}
          {button("next", "Next unmarked", "button primary")}
        </nav>
      </div>
      <Alerts page={page} />
    </header>
  );
}

function Progress({ page, filter }: Props & { filter?: string }) {
  const { students } = page.view;
  const share = students.filter(({ marker }) => marker === page.marker);
  const doneIn = (some: typeof students) => some.filter(({ state }) => !isToDo(state)).length;
  const own = share.length > 0 ? share : students;
  return (
    <label class="progress">
      {share.length > 0 && `${doneIn(share)} of your ${share.length}, and `}
      {doneIn(students)} of {students.length} marked
      {filter && `. Showing: ${filter.slice(0, 40)}`}
      <progress value={doneIn(own)} max={own.length} />
    </label>
  );
}
