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
  const whom = { bug: bug.id, students: bug.students };
  function setItem(item: string, isOn: boolean) {
    const edit: EditOf<"bug-item"> = { kind: "bug-item", ...whom, item, isOn };
    perform(desk, "an item for a bug", [edit], [{ ...edit, isOn: !isOn }]);
  }
  function setComment(id: string, text: string, was: string) {
    const edit: EditOf<"bug-comment"> = { kind: "bug-comment", ...whom, id, text };
    perform(desk, "a comment on a bug", [edit], [{ ...edit, text: was }]);
  }
  function addComment(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    setComment(newId(), `${new FormData(form).get("text")}`, "");
    form.reset();
  }
  function stepThrough() {
    desk.set({ filter: `bug ${bug.id}` });
    desk.show(desk.filtered[0]?.id ?? "");
  }
  const tally = (holders: number) => `${holders} of ${bug.students.length}`;

  return (
    <>
      {desk.view.rubric.map(({ id, text, points, group }) => {
        const holders = bug.items.find((item) => item.id === id)?.holders ?? 0;
        return (
          <div key={id} class="item">
            <button
              type="button"
              aria-pressed={holders > 0}
              onClick={() => setItem(id, holders === 0)}
            >
              <b class="points">{signed(points)}</b> <span>{codeSpans(text)}</span>{" "}
              <span class="muted">{holders > 0 ? `given to ${tally(holders)}` : group}</span>
            </button>
            {holders > 0 && holders < bug.students.length && (
              <button type="button" class="link" onClick={() => setItem(id, true)}>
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
          <button type="button" class="link" onClick={() => setComment(id, "", text)}>
            Take back
          </button>{" "}
          {holders < bug.students.length && (
            <button type="button" class="link" onClick={() => setComment(id, text, text)}>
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
