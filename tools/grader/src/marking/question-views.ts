// The questions, as the marking page shows them.

import { cut, printable, printableLine } from "@goldleaf/base";
import { answersOf, describeQuestion, inputsOfQuestion, nameOfSuggested } from "#report";
import { openQuestions, withVerdicts } from "#results";
import type { Snapshot } from "./snapshot.ts";
import type { QuestionView } from "./views.ts";

const shown = (text: string) => printable(cut(text, 2000));

/** A question keeps its place when it is answered, so that the next click does not land on another. */
export function questionViews({
  stored: { questions },
  marking: { answers },
}: Snapshot): QuestionView[] {
  const open = openQuestions(questions, answers);
  return withVerdicts(questions, answers)
    .filter(({ question, verdict }) => verdict ?? open.includes(question))
    .map(({ question, verdict }) => ({
      name: nameOfSuggested(question),
      question: printableLine(describeQuestion(question)),
      why: printableLine(question.why),
      inputs: inputsOfQuestion(question).map(([title, text]) => ({
        title: printableLine(title),
        text: shown(text),
      })),
      answers: answersOf(question).map(({ title, text }) => ({ title, text: shown(text) })),
      verdict,
    }));
}
