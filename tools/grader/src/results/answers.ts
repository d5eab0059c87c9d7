// What staff have answered to `vary`'s questions, and what follows from that for a stored class.

import { digest, groupBy } from "@goldleaf/base";
import {
  type Bug,
  type Check,
  idOfBug,
  maxQuestions,
  mergeBugs,
  nearestFirst,
  type Question,
  type QuestionVerdict,
} from "#model";
import { nameOfSuggested, suggestedFiles } from "#report";
import type { Answer } from "./marking-file.ts";
import type { StoredClass, StoredResult } from "./stored-class.ts";

export const verdictOf = ({ isLegal, isSolutionWrong }: Answer): QuestionVerdict =>
  isSolutionWrong ? "solution-wrong" : isLegal ? "legal" : "illegal";

/** The files of a question's case, as an answer keeps them. */
export const filesOfAnswer = (question: Question): Answer["files"] =>
  Object.fromEntries(
    suggestedFiles([question]).map(([path, bytes]) => [path, bytes.toString("base64")]),
  );

/** A held note belongs to a question only as long as the solution gives the same answer. */
export const keyOfNotes = (question: Question): string =>
  digest(filesOfAnswer(question)).slice(0, 16);

/**
 * The stored questions that the next grading must run again: those with an answer. Open questions are
 * chosen anew, unless the earlier students stay in the class, as they do with --add.
 */
export function questionsToKeep(
  questions: Question[] | undefined,
  answers: Answer[],
  areStaying: boolean,
) {
  // A question is also kept if its yes no longer stands. Without the question, that yes would count again.
  const answered = new Set(answers.map(({ name }) => name));
  return withVerdicts(questions, answers).filter(
    ({ question }) => areStaying || answered.has(nameOfSuggested(question)),
  );
}

/**
 * The answers that still apply. Staff judged the solution's output along with the input, so if that output
 * has changed since, only a no still applies.
 */
export function standingAnswers(questions: Question[] = [], answers: Answer[]): Answer[] {
  const byName = new Map(questions.map((question) => [nameOfSuggested(question), question]));
  return answers.filter((answer) => {
    const question = byName.get(answer.name);
    return !question || !answer.isLegal || digest(filesOfAnswer(question)) === digest(answer.files);
  });
}

/** Each question with its verdict, if it has one, the nearest first. */
export function withVerdicts(questions: Question[] = [], answers: Answer[]) {
  const verdicts = new Map(
    standingAnswers(questions, answers).map((answer) => [answer.name, verdictOf(answer)]),
  );
  return questions
    .toSorted(nearestFirst)
    .map((question) => ({ question, verdict: verdicts.get(nameOfSuggested(question)) }));
}

export const openQuestions = (questions: Question[] | undefined, answers: Answer[]): Question[] =>
  withVerdicts(questions, answers)
    .filter(({ question, verdict }) => verdict === undefined && question.catches.length > 0)
    .slice(0, maxQuestions)
    .map(({ question }) => question);

/** The cases that were answered with yes, by their paths in the --out folder. */
export const acceptedFiles = (answers: Answer[]): [string, Buffer][] =>
  answers
    .filter((answer) => verdictOf(answer) === "legal")
    .flatMap(({ files }) => Object.entries(files))
    .map(([path, base64]) => [`suggested-cases/${path}`, Buffer.from(base64, "base64")]);

/** Returns the class with a note for each student who fails an accepted input, and a common bug for it. */
export function withAcceptedNotes(stored: StoredClass, answers: Answer[]): StoredClass {
  const accepted = withVerdicts(stored.questions, answers).flatMap(({ question, verdict }) =>
    verdict === "legal" ? { key: keyOfNotes(question), failure: question.failure } : [],
  );
  if (accepted.length === 0) return stored;
  const bugs: Bug[] = [];
  const results = stored.results.map((result) => {
    const notes = accepted.flatMap(({ key, failure }) => {
      const check = result.heldNotes?.find(({ question }) => question === key)?.check;
      if (check === undefined) return [];
      const { status, cause } = check;
      // The group's own check may have found the same input, once it needs no review.
      if (result.checks.some((own) => own.group === check.group && inputOf(own) === inputOf(check)))
        return [];
      bugs.push({
        id: idOfBug(failure, status, ""),
        submissions: [result.submission],
        failure,
        status,
        cause,
      });
      return check;
    });
    return notes.length > 0 ? withNotes(result, notes) : result;
  });
  return { ...stored, results, bugs: mergeBugs([...(stored.bugs ?? []), ...bugs]) };
}

const inputOf = ({ counterexample: shown, log }: Check) =>
  digest(shown ? [shown.stdin, shown.files, shown.args] : log);

/** A note takes the place of its group's check if that has passed, and otherwise follows it. */
function withNotes(result: StoredResult, notes: Check[]): StoredResult {
  const byGroup = groupBy(notes, ({ group }) => group);
  const checks = result.checks.flatMap((check) => {
    const own = byGroup.get(check.group);
    if (own === undefined) return check;
    const all = check.status === "passed" ? own : [check, ...own];
    return all.map((note, at) => (at === 0 ? note : { ...note, name: `${note.name} (${at + 1})` }));
  });
  return { ...result, checks };
}
