// The questions, one at a time. A key answers the one that is shown, and moves on to the next open one.

import { useLayoutEffect, useState } from "preact/hooks";
import { codeSpans } from "#code-spans";
import type { EditOf } from "../edits.ts";
import type { QuestionView } from "../views.ts";
import type { PageState } from "./page-state.ts";
import { Dialog, type Props } from "./parts.tsx";
import { perform } from "./undo.ts";

type Verdict = QuestionView["verdict"];

const choices = [
  {
    key: "y",
    verdict: "legal",
    label: "Yes, it is legal",
    effect:
      "When you next publish, each student who fails it gets a note, which costs no points. To make it count, move it from suggested-cases/ among your own.",
  },
  {
    key: "n",
    verdict: "illegal",
    label: "No",
    effect: "No student sees it. Grade the class again to be asked about the next nearest input.",
  },
  {
    key: "w",
    verdict: "solution-wrong",
    label: "The solution is wrong",
    effect: "No student sees it. Fix the solution, and grade the class again.",
  },
] as const;

const editOf = ({ name }: QuestionView, verdict: Verdict, was: Verdict): EditOf<"answer"> => ({
  was: was ?? "open",
  kind: "answer",
  question: name,
  isLegal: verdict === undefined ? null : verdict !== "illegal",
  isSolutionWrong: verdict === "solution-wrong",
});

/** The questions as they will be once the pending answers are saved. */
const shownQuestions = ({ view, outbox }: PageState): QuestionView[] =>
  view.questions.map((question) => {
    const last = outbox.pending.findLast(
      (edit) => edit.kind === "answer" && edit.question === question.name,
    );
    if (last?.kind !== "answer") return question;
    const verdict = last.isSolutionWrong ? "solution-wrong" : last.isLegal ? "legal" : "illegal";
    return { ...question, verdict: last.isLegal === null ? undefined : verdict };
  });

export function QuestionsDialog({ page }: Props) {
  const questions = shownQuestions(page);
  const open = questions.filter(({ verdict }) => verdict === undefined);
  const [name, show] = useState((open[0] ?? questions[0])?.name);
  const at = Math.max(
    0,
    questions.findIndex((question) => question.name === name),
  );
  const question = questions[at];

  function answer(verdict: Verdict) {
    if (question === undefined) return;
    perform(page, "an answer", [editOf(question, verdict, question.verdict)], () => [
      editOf(question, question.verdict, verdict),
    ]);
    const next = [...questions.slice(at + 1), ...questions.slice(0, at)].find((other) =>
      open.includes(other),
    );
    if (verdict && next) show(next.name);
  }
  const move = (step: number) => show(questions.at((at + step) % questions.length)?.name);
  const keys: Record<string, (() => void) | undefined> = {
    ...Object.fromEntries(choices.map(({ key, verdict }) => [key, () => answer(verdict)])),
    u: () => answer(undefined),
    j: () => move(1),
    k: () => move(-1),
  };
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      // A key that is held down must not answer a question that nobody has read.
      if (!(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) keys[event.key]?.();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
  const button = (label: string, key: string, isPressed?: boolean) => (
    <button
      type="button"
      class={isPressed ? "button primary" : "button"}
      aria-pressed={isPressed}
      onClick={keys[key]}
    >
      {label} <kbd>{key}</kbd>
    </button>
  );

  if (question === undefined)
    return (
      <Dialog page={page} title="Questions">
        <p class="muted">There is no question about this class.</p>
      </Dialog>
    );
  return (
    <Dialog page={page} title={`Question ${at + 1} of ${questions.length}`}>
      {/* With the focus here, Enter and the space bar press no button. */}
      <div class="question" tabIndex={-1} autofocus>
        <p>{codeSpans(question.question)}</p>
        <p class="muted">What is new: {question.why}.</p>
        <Blocks blocks={question.inputs} />
        <Blocks blocks={question.answers} />
        <p class="buttons">
          {choices.map(({ label, key, verdict }) =>
            button(label, key, question.verdict === verdict),
          )}
          {question.verdict && button("Take it back", "u")}
        </p>
        <p role="status">
          {choices.find(({ verdict }) => verdict === question.verdict)?.effect ??
            "No student sees this unless you say yes, and no answer changes a score. If a student's answer is also correct, say no."}
        </p>
        <p class="buttons">
          {questions.length > 1 && [button("Previous", "k"), button("Next", "j")]}
          <span class="muted">
            {open.length === 0 ? "All are answered." : `${open.length} still open.`}
          </span>
        </p>
      </div>
    </Dialog>
  );
}

const Blocks = ({ blocks }: { blocks: QuestionView["inputs"] }) => (
  <div class="inputs">
    {blocks.map(({ title, text }, at) => (
      <figure key={at}>
        <figcaption>{title}</figcaption>
        <pre>
          <code>{text || "(nothing)"}</code>
        </pre>
      </figure>
    ))}
  </div>
);
