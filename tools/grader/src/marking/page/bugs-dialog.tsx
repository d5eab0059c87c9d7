// Marks a bug once, for everyone who has it.

import { codeSpans } from "#code-spans";
import type { EditOf } from "../edits.ts";
import type { BugView } from "../views.ts";
import { perform } from "./actions.ts";
import { newId } from "./desk.ts";
import { Dialog, type Props, signed, students } from "./parts.tsx";

export function BugsDialog({ desk }: Props) {
  const isOwn = (bug: BugView) => bug.students.includes(desk.open?.id ?? "");
  const bugs = desk.view.bugs.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  return (
    <Dialog desk={desk} title="Common bugs">
      <p class="muted">
        {bugs.length === 0
          ? "No bug was found in this class."
          : "What you give here goes to everyone under the bug. Taking it back leaves what you gave them one by one."}
      </p>
      {bugs.map((bug, at) => (
        <details key={bug.id} class="common-bug" open={at === 0}>
          <summary>
            <strong>{students(bug.students.length)}</strong>
            {isOwn(bug) && ", this one too"}: <code>{bug.title}</code>
            <small>For the first of them: {bug.message}</small>
          </summary>
          <Bug desk={desk} bug={bug} />
        </details>
      ))}
    </Dialog>
  );
}

function Bug({ desk, bug }: Props & { bug: BugView }) {
  function setItem(item: string, students: string[], isOn: boolean) {
    const edit: EditOf<"bug-item"> = { kind: "bug-item", bug: bug.id, students, item, isOn };
    perform(desk, "an item for a bug", [edit], [{ ...edit, isOn: !isOn }]);
  }
  function setComment(id: string, students: string[], text: string, was: string) {
    const edit: EditOf<"bug-comment"> = { kind: "bug-comment", bug: bug.id, students, id, text };
    perform(desk, "a comment on a bug", [edit], [{ ...edit, text: was }]);
  }
  function addComment(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    setComment(newId(), bug.students, `${new FormData(form).get("text")}`, "");
    form.reset();
  }
  function stepThrough() {
    desk.set({ filter: `bug ${bug.id}` });
    desk.show(desk.filtered[0]?.id ?? "");
  }
  const restOf = (holders: string[]) => bug.students.filter((id) => !holders.includes(id));
  const tally = (holders: string[]) =>
    `${holders.length} of ${holders.length + restOf(holders).length}`;

  return (
    <>
      {desk.view.rubric.map(({ id, text, points, group }) => {
        const holders = bug.items.find((item) => item.id === id)?.holders ?? [];
        const isGiven = holders.length > 0;
        return (
          <div key={id} class="item">
            <button
              type="button"
              aria-pressed={isGiven}
              onClick={() => setItem(id, isGiven ? holders : bug.students, !isGiven)}
            >
              <b class="points">{signed(points)}</b> <span>{codeSpans(text)}</span>{" "}
              <span class="muted">{isGiven ? `given to ${tally(holders)}` : group}</span>
            </button>
            {isGiven && restOf(holders).length > 0 && (
              <button type="button" class="link" onClick={() => setItem(id, restOf(holders), true)}>
                Give to the rest
              </button>
            )}
          </div>
        );
      })}
      {desk.view.rubric.length === 0 && desk.view.groups.length > 0 && (
        <p class="muted">To give points here, first close this and add an item to the rubric.</p>
      )}
      {bug.comments.map(({ id, text, holders }) => (
        <div key={id} class="comment">
          <p class="prose">{codeSpans(text)}</p>
          <span class="muted">Given to {tally(holders)}.</span>{" "}
          <button type="button" class="link" onClick={() => setComment(id, holders, "", text)}>
            Take back
          </button>{" "}
          {restOf(holders).length > 0 && (
            <button
              type="button"
              class="link"
              onClick={() => setComment(id, restOf(holders), text, "")}
            >
              Give to the rest
            </button>
          )}
        </div>
      ))}
      <form onSubmit={addComment}>
        <label>
          A comment for all of them
          <textarea name="text" required rows={2} />
        </label>
        <p>
          <button type="submit" class="button primary">
            Give the comment
          </button>{" "}
          <button type="button" class="button" onClick={stepThrough}>
            Step through these students
          </button>
        </p>
      </form>
    </>
  );
}
