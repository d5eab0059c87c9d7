// Marks a bug once, for everyone who has it.

import { useState } from "preact/hooks";
import { codeSpans } from "#code-spans";
import type { EditOf } from "../edits.ts";
import type { BugView, ClassView } from "../views.ts";
import { wordingSeen } from "./actions.ts";
import { Dialog, keptText, type Props, signed, students, Tick } from "./parts.tsx";
import { newId } from "./storage.ts";
import { perform } from "./undo.ts";

export function BugsDialog({ page }: Props) {
  const isOwn = (bug: BugView) => bug.students.includes(page.open?.id ?? "");
  const bugs = page.view.bugs.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  return (
    <Dialog page={page} title="Common bugs">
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
            <small>For example: {bug.message}</small>
          </summary>
          <Bug page={page} bug={bug} />
        </details>
      ))}
    </Dialog>
  );
}

function Bug({ page, bug }: Props & { bug: BugView }) {
  const [changing, setChanging] = useState<BugView["comments"][number]>();
  const field = `comment ${bug.id} ${changing?.id}`;
  function setItem(item: ClassView["rubric"][number], students: string[], isOn: boolean) {
    const edit: EditOf<"bug-item"> = {
      kind: "bug-item",
      bug: bug.id,
      students,
      item: item.id,
      isOn,
      was: wordingSeen(page, item),
    };
    perform(page, "an item for a bug", [edit], () => [{ ...edit, isOn: !isOn }]);
  }
  function setComment(id: string, students: string[], text: string, was: string) {
    const edit: EditOf<"bug-comment"> = {
      kind: "bug-comment",
      bug: bug.id,
      students,
      id,
      text,
      was,
    };
    perform(page, "a comment on a bug", [edit], () => [{ ...edit, text: was, was: text }]);
  }
  function saveComment(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = `${new FormData(form).get("text")}`.trim();
    setComment(
      changing?.id ?? newId(),
      changing?.holders ?? bug.students,
      text,
      changing?.text ?? "",
    );
    page.typed.delete(field);
    (form.elements.namedItem("text") as HTMLTextAreaElement).value = "";
    setChanging(undefined);
  }
  function stepThrough() {
    page.setFilter(`bug ${bug.id}`);
    page.show(page.filtered[0]?.id ?? "");
  }
  const restOf = (holders: string[]) => bug.students.filter((id) => !holders.includes(id));
  const tally = (holders: string[]) =>
    `${holders.length} of ${holders.length + restOf(holders).length}`;

  return (
    <>
      {page.view.rubric.map((item) => {
        const { id, text, points, group } = item;
        const holders = bug.items.find((given) => given.id === id)?.holders ?? [];
        const isGiven = holders.length > 0;
        return (
          <div key={id} class="item">
            <Tick
              isOn={isGiven}
              onToggle={() => setItem(item, isGiven ? holders : bug.students, !isGiven)}
            >
              <b class="points">{signed(points)}</b> <span>{codeSpans(text)}</span>{" "}
              <span class="muted">{isGiven ? `given to ${tally(holders)}` : group}</span>
            </Tick>
            {isGiven && restOf(holders).length > 0 && (
              <button
                type="button"
                class="link"
                onClick={() => setItem(item, restOf(holders), true)}
              >
                Give to the rest
              </button>
            )}
          </div>
        );
      })}
      {page.view.rubric.length === 0 && page.view.groups.length > 0 && (
        <p class="muted">To give points here, first close this and add an item to the rubric.</p>
      )}
      {bug.comments.map(({ id, text, holders }) => (
        <div key={id} class="comment">
          <p class="prose">{codeSpans(text)}</p>
          <span class="muted">Given to {tally(holders)}.</span>{" "}
          <button type="button" class="link" onClick={() => setChanging({ id, text, holders })}>
            Change
          </button>
          {" · "}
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
      <form onSubmit={saveComment}>
        <label>
          {changing ? "The comment, for everyone who has it" : "A comment for all of them"}
          <textarea
            key={field}
            name="text"
            required
            rows={2}
            {...keptText(page, field, changing?.text)}
          />
        </label>
        <p>
          <button type="submit" class="button primary">
            {changing ? "Change the comment" : "Give the comment"}
          </button>{" "}
          <button type="button" class="button" onClick={stepThrough}>
            Step through these students
          </button>
        </p>
      </form>
    </>
  );
}
