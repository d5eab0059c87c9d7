// What staff have answered to `vary`'s questions.

import type { Question } from "#model";
import { nameOfSuggested } from "#report";
import type { Answer } from "./marking-file.ts";

/** The questions that are still to be asked. */
export function unanswered(questions: Question[], answers: Answer[]): Question[] {
  const asked = new Set(questions.map(nameOfSuggested));
  // After a regrade the same doubt, about the same students, can come with another smallest input.
  const isAbout = (question: Question, { name, why, submissions }: Answer) =>
    asked.has(name)
      ? name === nameOfSuggested(question)
      : why === question.why && question.catches.some((one) => submissions.includes(one));
  return questions.filter((question) => !answers.some((answer) => isAbout(question, answer)));
}

/** The cases that were answered with yes, by their paths in the --out folder. */
export const acceptedFiles = (answers: Answer[]): [string, Buffer][] =>
  answers
    .filter(({ isLegal }) => isLegal)
    .flatMap(({ files }) => Object.entries(files))
    .map(([path, base64]) => [`suggested-cases/${path}`, Buffer.from(base64, "base64")]);
