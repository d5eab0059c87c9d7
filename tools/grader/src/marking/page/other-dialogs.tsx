import { useState } from "preact/hooks";
import { commands } from "./keys.ts";
import type { Open } from "./page-state.ts";
import { Dialog, type Props } from "./parts.tsx";
import { urlOf } from "./request.ts";

export function FeedbackDialog({ page }: Props) {
  const { id, marks } = page.open as Open;
  const [release, setRelease] = useState(page.view.lastPublishing.release);
  // A new tick loads the page again, once an edit has been saved.
  const src = urlOf("feedback", {
    student: id,
    tick: `${marks.tick}`,
    ...(release && { release: "" }),
  });
  // A key that is pressed inside the frame never reaches the dialog.
  const passEscapeOn = ({ currentTarget }: { currentTarget: HTMLIFrameElement }) =>
    currentTarget.contentDocument?.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      currentTarget.closest("dialog")?.close();
      page.set({ dialog: undefined });
      window.focus();
    });
  return (
    <Dialog page={page} title="The page that this student will get">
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
        src={src}
        onLoad={passEscapeOn}
      />
    </Dialog>
  );
}

export const HelpDialog = ({ page }: Props) => (
  <Dialog page={page} title="Keys">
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
