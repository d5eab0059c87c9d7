import { useState } from "preact/hooks";
import type { Open } from "./desk.ts";
import { commands } from "./keys.ts";
import { Dialog, type Props } from "./parts.tsx";

export function FeedbackDialog({ desk }: Props) {
  const { id, marks } = desk.open as Open;
  const [release, setRelease] = useState(desk.view.lastPublishing.release);
  const row = desk.view.students.find((one) => one.id === id);
  const query = new URLSearchParams({
    student: id,
    // A new tick loads the page again, once an edit has been saved.
    tick: `${marks.tick}`,
    ...(release && { release: "" }),
    ...(desk.hidesNames && row && { alias: desk.nameOf(row) }),
  });
  return (
    <Dialog desk={desk} title="The page that this student will get">
      <label class="tick">
        <input
          type="checkbox"
          checked={release}
          onChange={({ currentTarget }) => setRelease(currentTarget.checked)}
        />{" "}
        With the hidden groups released
      </label>
      <iframe
        title="The student's feedback"
        sandbox="allow-same-origin allow-downloads"
        src={`feedback?${query}`}
      />
    </Dialog>
  );
}

export const HelpDialog = ({ desk }: Props) => (
  <Dialog desk={desk} title="Keys">
    <dl class="keys">
      {[
        { key: "1 2 3", does: "Give an item of the rubric, or take it back. Each shows its key" },
        ...Object.values(commands),
      ].map(({ key, does }) => (
        <div key={key}>
          <dt>
            <kbd>{key}</kbd>
          </dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
    <p class="muted">
      A click on a line's number also starts a comment. Dimmed lines are the starter's.
    </p>
  </Dialog>
);
