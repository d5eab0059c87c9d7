import { codeSpans } from "#code-spans";
import type { QuestionView } from "../views.ts";
import { perform } from "./actions.ts";
import { Dialog, type Props } from "./parts.tsx";

export function QuestionsDialog({ desk }: Props) {
  const { questions } = desk.view;
  /** Pressing the given answer again takes it back. */
  function answer({ name, isLegal: before }: QuestionView, isLegal: boolean) {
    const edit = { kind: "answer", question: name } as const;
    perform(
      desk,
      "an answer",
      [{ ...edit, isLegal: before === isLegal ? null : isLegal }],
      [{ ...edit, isLegal: before ?? null }],
    );
  }
  return (
    <Dialog desk={desk} title="Questions">
      <p class="muted">
        {questions.length === 0
          ? "There is no question about this class."
          : "An answer changes no score. A yes puts the case into suggested-cases/; move it among your own, and grade again."}
      </p>
      {questions.map((one) => (
        <div key={one.name} class="common-bug">
          <p>
            {codeSpans(one.question)} <small>What is new: {one.why}.</small>
          </p>
          <div class="inputs">
            {one.files.map(({ path, text }) => (
              <figure key={path}>
                <figcaption>{path}</figcaption>
                <pre>
                  <code>{text}</code>
                </pre>
              </figure>
            ))}
          </div>
          <p>
            <button
              type="button"
              class={one.isLegal === true ? "button primary" : "button"}
              aria-pressed={one.isLegal === true}
              onClick={() => answer(one, true)}
            >
              Yes, it is legal
            </button>{" "}
            <button
              type="button"
              class={one.isLegal === false ? "button primary" : "button"}
              aria-pressed={one.isLegal === false}
              onClick={() => answer(one, false)}
            >
              No
            </button>{" "}
            {one.isLegal && <span class="muted">It is in suggested-cases/{one.name}/.</span>}
          </p>
        </div>
      ))}
    </Dialog>
  );
}
