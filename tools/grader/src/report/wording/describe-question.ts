// What staff read about a question.

import { count, decodeOutput } from "@goldleaf/base";
import type { Question } from "#model";
import { glanceAt, inputsOf, inputText } from "./input-text.ts";

const maxAnswers = 5;

const nounOf = ({ failure }: Question) => (failure.kind === "calls" ? "call" : "input");
const glance = ({ failure }: Question) => `\`${glanceAt(failure, { isBare: true })}\``;

export function describeQuestion(question: Question): string {
  const { length } = question.catches;
  const who = length === 1 ? "passes every case fails" : "pass every case fail";
  return `Is ${glance(question)} a legal ${nounOf(question)}? ${count(length, "student")} who ${who} on it.`;
}

export const describeWaiting = ({ length }: Question[]): string =>
  `${count(length, "question")} ${length === 1 ? "is" : "are"} waiting for you. No student sees ${length === 1 ? "it" : "one"} unless you say yes. If you do, the students who fail on that input are shown it when you next publish. It costs them no points.`;

export const describeWrongSolution = (question: Question): string =>
  `you have said that the solution is wrong on ${glance(question)}; fix it, and grade the class again`;

export const describeRefutation = (group: string, question: Question): string =>
  `the group ${group} has \`review: false\`, but its rules allow ${glance(question)}, which you did not accept. So its findings stay questions until you take that answer back`;

export function inputsOfQuestion({ failure }: Question): [title: string, text: string][] {
  if (failure.kind === "calls")
    return [[failure.source.includes("\n") ? "Calls" : "Call", failure.source]];
  const parts = inputsOf(inputText(failure.testCase.input));
  return parts.length > 0 ? parts : [["Input", ""]];
}

/** The solution's answer, and then the commonest of the students'. */
export function answersOf({ failure, answers }: Question): { title: string; text: string }[] {
  const solution =
    answers?.solution ??
    (failure.kind === "calls"
      ? failure.expected
      : [...failure.testCase.expected.values()].map((bytes) => decodeOutput(bytes)).join("\n"));
  const students = answers?.students ?? [];
  const rare = students.slice(maxAnswers);
  return [
    { title: "The solution's answer", text: solution },
    ...students.slice(0, maxAnswers).map(({ text, submissions }) => ({
      title: `The answer of ${count(submissions.length, "student")}`,
      text,
    })),
    ...(rare.length > 0
      ? [
          {
            title: `The answers of ${count(rare.flatMap(({ submissions }) => submissions).length, "more student")}`,
            text: rare.map(({ text, submissions }) => `${submissions.length} × ${text}`).join("\n"),
          },
        ]
      : []),
  ];
}
