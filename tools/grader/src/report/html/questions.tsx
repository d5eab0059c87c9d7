import { cut } from "@goldleaf/base";
import type { Report } from "#model";
import { nameOfSuggested } from "../suggested-cases.ts";
import {
  answersOf,
  describeQuestion,
  describeWaiting,
  inputsOfQuestion,
} from "../wording/describe-question.ts";
import { type LinkOf, Names } from "./names.tsx";
import { safe } from "./page.tsx";
import { Block, Sentence } from "./text.tsx";

export function Questions({ report, linkOf }: { report: Report; linkOf: LinkOf }) {
  const { results, questions = [] } = report;
  if (questions.length === 0) return null;
  return (
    <section class="card" id="questions">
      <h2>Questions for you</h2>
      <p>
        {describeWaiting(questions)} To answer, run <code>grade mark</code> on this folder, and
        press <kbd>q</kbd>.
      </p>
      {questions.map((question, index) => (
        <details key={index} class="bug question">
          <summary>
            <span class="about">
              <Sentence text={describeQuestion(question)} />{" "}
              <small>What is new: {safe(question.why)}.</small>
            </span>
          </summary>
          <Names
            results={results.filter(({ submission }) => question.catches.includes(submission))}
            linkOf={linkOf}
          />
          <div class="inputs">
            {inputsOfQuestion(question).map(([title, text]) => (
              <Block key={title} title={title} text={cut(text, 4000)} ifEmpty="(empty)" />
            ))}
          </div>
          <div class="inputs">
            {answersOf(question).map(({ title, text }, at) => (
              <Block key={at} title={title} text={cut(text, 4000)} ifEmpty="(nothing)" />
            ))}
          </div>
          <p>
            To make it count, move it among your cases or tests from{" "}
            <a href={`questions/${nameOfSuggested(question)}/`}>
              questions/{nameOfSuggested(question)}/
            </a>
            .
          </p>
        </details>
      ))}
    </section>
  );
}
