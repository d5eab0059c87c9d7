// Whose work is open, how far the class is, and whether everything is saved.

import type { Edit } from "../edits.ts";
import { filtersOf } from "./filters.ts";
import { commands, runCommand } from "./keys.ts";
import type { Props } from "./parts.tsx";

export function TopBar({ desk }: Props) {
  const { students, title, bugs, questions } = desk.view;
  const row = students.find(({ id }) => id === desk.open?.id);
  const done = students.filter(({ state }) => state === "marked" || state === "excused").length;
  const open = questions.filter(({ verdict }) => verdict === undefined).length;
  const filter = filtersOf(desk.view).find(({ name }) => name === desk.filter && name !== "all");
  const button = (name: keyof typeof commands, label: string) => (
    <button
      type="button"
      class="button"
      title={commands[name].does}
      onClick={() => runCommand(desk, commands[name])}
    >
      {label} <kbd>{commands[name].key}</kbd>
    </button>
  );
  return (
    <header>
      <div class="who">
        <small>{title}</small>
        <h1 aria-live="polite">{row ? desk.nameOf(row) : "No student"}</h1>
      </div>
      <label class="progress">
        {done} of {students.length} marked{filter && `; showing ${filter.label}`}
        <progress value={done} max={students.length} />
      </label>
      <nav aria-label="Commands">
        {button("back", "Back")}
        {button("forward", "Next")}
        {button("next", "Next unmarked")}
        {button("students", "Students")}
        {bugs.length > 0 && button("bugs", "Bugs")}
        {questions.length > 0 && button("questions", `Questions${open > 0 ? ` (${open})` : ""}`)}
        {button("feedback", "Their page")}
        {button("hide", desk.hidesNames ? "Show names" : "Hide names")}
        {button("undo", "Undo")}
        {button("publish", "Publish")}
        {button("help", "Keys")}
      </nav>
      <Saving desk={desk} />
    </header>
  );
}

function Saving({ desk }: Props) {
  const { pending, refused, trouble } = desk.outbox;
  const problem = trouble ?? desk.offline ?? desk.view.problem;
  const unsaved = pending.length + refused.length;
  const isFailing = refused.length > 0 || (pending.length > 0 && problem);
  const isTyping = desk.draft !== undefined || desk.itemForm !== undefined;
  return (
    <>
      <output
        id="saving"
        class={`tag ${isFailing ? "bad" : unsaved > 0 || problem || isTyping ? "warn" : "good"}`}
      >
        {isFailing
          ? `${unsaved} not saved`
          : unsaved > 0
            ? "Saving…"
            : problem
              ? "Cannot save"
              : isTyping
                ? "Editing"
                : "Saved"}
      </output>
      <div role="alert" class="alerts">
        {problem && (
          <p class="card bad prose">
            {problem.replace(/\.?$/, ".")}{" "}
            {pending.length > 0 &&
              "This browser keeps your changes, and saves them as soon as it can."}
          </p>
        )}
        {refused.map((one, at) => (
          <p key={at} class="card bad prose">
            Not saved{describe(one.edit, desk)}: {one.reason}.{" "}
            {one.isConflict && (
              <button type="button" class="button" onClick={() => desk.outbox.settle(one, true)}>
                Save mine over it
              </button>
            )}{" "}
            <button type="button" class="button" onClick={() => desk.outbox.settle(one, false)}>
              Discard mine
            </button>
          </p>
        ))}
        {desk.notice && <p class="card warn">{desk.notice}</p>}
      </div>
    </>
  );
}

/** It repeats what was typed, so that the marker can copy it. */
function describe(edit: Edit, desk: Props["desk"]): string {
  const row = desk.view.students.find(({ id }) => "student" in edit && id === edit.student);
  const what = "text" in edit ? `, ${"column" in edit ? `${edit.column} ` : ""}"${edit.text}"` : "";
  return `${row ? ` for ${desk.nameOf(row)}` : ""}${what}`;
}
