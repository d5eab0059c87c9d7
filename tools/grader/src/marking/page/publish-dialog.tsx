import { useState } from "preact/hooks";
import { Dialog, type Props, students } from "./parts.tsx";
import { request } from "./request.ts";

export function PublishDialog({ page }: Props) {
  const { gradebook, column, keepGrades, release: lastRelease } = page.view.lastPublishing;
  const [release, setRelease] = useState(lastRelease);
  const [outcome, setOutcome] = useState<{ state: "running" | "done" | "failed"; text?: string }>();
  const inState = (wanted: string) =>
    page.view.students.filter(({ state }) => state === wanted).length;
  const unsaved = page.outbox.pending.length + page.outbox.refused.length > 0;

  async function publish() {
    if (unsaved || outcome?.state === "running") return;
    setOutcome({ state: "running" });
    try {
      const text = await request<string>("publish", release ? { release: "" } : {}, {});
      await page.refresh();
      setOutcome({ state: "done", text });
    } catch (error) {
      setOutcome({ state: "failed", text: (error as Error).message });
    }
  }

  const says = {
    running: "Publishing. If a regrade is running, this waits for it.",
    done: "Published.",
    failed: "Publishing failed.",
  };
  return (
    <Dialog page={page} title="Publish">
      <p>
        This writes the grades, the feedback and the uploads into the folder. It sends nothing to
        anyone.
      </p>
      <ul>
        <li>
          {gradebook
            ? `It fills in "${column}", in the copy of ${gradebook} from the last publishing${keepGrades ? ", and leaves its filled cells alone" : ""}.`
            : "It fills in no gradebook, as the last time. For that, run grade publish once with --gradebook."}
        </li>
        {inState("unmarked") > 0 && page.view.groups.some(({ isBonus }) => !isBonus) && (
          <li class="warn">Unmarked, and so without a score: {students(inState("unmarked"))}.</li>
        )}
        {page.putAside.size > 0 && (
          <li class="warn">
            With a comment of yours that is not finished, and not saved:{" "}
            {students(page.putAside.size)}.
          </li>
        )}
        {inState("check") > 0 && (
          <li class="warn">
            With marks to check, which count as they are: {students(inState("check"))}.
          </li>
        )}
      </ul>
      <label class="tick">
        <input
          type="checkbox"
          checked={release}
          onChange={({ currentTarget }) => setRelease(currentTarget.checked)}
        />{" "}
        Release the hidden groups to the students
      </label>
      <p>
        <button
          type="button"
          class="button primary"
          aria-disabled={unsaved || outcome?.state === "running"}
          onClick={publish}
        >
          Publish
        </button>{" "}
        <output id="published" class={outcome?.state === "failed" ? "bad" : undefined}>
          {unsaved ? "Some changes are not saved yet." : outcome && says[outcome.state]}
        </output>
      </p>
      {page.view.hidesNames && outcome?.state === "done" ? (
        <p class="muted">The summary names students, so it is shown only while names are.</p>
      ) : (
        outcome?.text && (
          <pre>
            <code>{outcome.text}</code>
          </pre>
        )
      )}
    </Dialog>
  );
}
