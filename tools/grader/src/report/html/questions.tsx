import type { Report } from "#model";
import { describeQuestion, nameOfSuggested } from "../suggested-cases.ts";
import { CaseBlocks } from "./bugs.tsx";
import { type LinkOf, Names } from "./names.tsx";
import { safe } from "./page.tsx";
import { Sentence } from "./text.tsx";

export function Questions({ report, linkOf }: { report: Report; linkOf: LinkOf }) {
  const { results, questions = [] } = report;
  if (questions.length === 0) return null;
  return (
    <section class="card" id="questions">
      <h2>Questions for you</h2>
      <p class="muted">
        No student sees these, and they change no score. Answer them in <code>grade mark</code>. Or,
        if one is legal, move its folder among your cases, or its file among your tests, and grade
        again.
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
          <CaseBlocks varied={question.failure} />
          <p>
            It is in{" "}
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
