// `--add`: joins what two gradings have found about the same questions.

import { groupBy } from "@goldleaf/base";
import type { Question } from "#model";
import { nameOfSuggested } from "#report";
import { keyOfNotes } from "./answers.ts";

export const namingOnly = (questions: Question[] = [], names: Set<string>): Question[] =>
  questions.map(({ catches, answers, ...question }) => ({
    ...question,
    catches: catches.filter((name) => names.has(name)),
    answers: answers && {
      ...answers,
      students: answers.students.map(({ text, submissions }) => ({
        text,
        submissions: submissions.filter((name) => names.has(name)),
      })),
    },
  }));

/** A question that names nobody stays, since its answer may rule out other inputs. */
export const mergedQuestions = (questions: Question[]): Question[] =>
  [...groupBy(questions, nameOfSuggested).values()].map((alike) => {
    const [first] = alike as [Question];
    // If the solution's answer has changed, the earlier students were compared with another one.
    const same = alike.filter((question) => keyOfNotes(question) === keyOfNotes(first));
    const students = [
      ...groupBy(
        same.flatMap(({ answers }) => answers?.students ?? []),
        ({ text }) => text,
      ),
    ]
      .map(([text, some]) => ({
        text,
        submissions: some.flatMap(({ submissions }) => submissions),
      }))
      .filter(({ submissions }) => submissions.length > 0)
      .sort((a, b) => b.submissions.length - a.submissions.length);
    return {
      ...first,
      catches: same.flatMap(({ catches }) => catches),
      answers: first.answers && { ...first.answers, students },
    };
  });
