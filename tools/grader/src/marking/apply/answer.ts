// The edit that answers a question.

import { describeQuestion, nameOfSuggested } from "#report";
import { filesOfAnswer, type Marking, type Signature, verdictOf } from "#results";
import { Conflict, type EditOf, Refusal } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";
import { whoMade } from "./entries.ts";

const doings = {
  open: "taken the answer to this question back",
  legal: "answered this question with yes",
  illegal: "answered this question with no",
  "solution-wrong": "answered that the solution is wrong",
};

export function withAnswer(
  { question: name, isLegal, isSolutionWrong, was }: EditOf<"answer">,
  { marking, stored }: Snapshot,
  signature: Signature,
): Marking {
  const old = marking.answers.find((answer) => answer.name === name);
  const asked = stored.questions?.find((question) => nameOfSuggested(question) === name);
  const about = asked
    ? {
        name,
        question: describeQuestion(asked),
        why: asked.why,
        submissions: asked.catches,
        files: filesOfAnswer(asked),
      }
    : old;
  const answer =
    about && isLegal !== null
      ? {
          ...about,
          isLegal,
          isSolutionWrong: (isLegal && isSolutionWrong) || undefined,
          ...signature,
        }
      : undefined;
  if (answer === undefined && isLegal !== null)
    throw new Refusal("this question is no longer asked");
  const [present, wanted] = [
    old ? verdictOf(old) : "open",
    answer ? verdictOf(answer) : "open",
  ] as const;
  if (was !== undefined && present !== was && present !== wanted)
    throw new Conflict(`${whoMade([old])} has ${doings[present]}`);
  const others = marking.answers.filter((other) => other !== old);
  return { ...marking, answers: answer ? [...others, answer] : others };
}
