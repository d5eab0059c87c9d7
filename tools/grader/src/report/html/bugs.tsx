import { count, cut } from "@goldleaf/base";
import { excerpt } from "#compare";
import type { Bug, Report, Result, VariedCase } from "#model";
import { describeDoubt, describeSuggested } from "../suggested-cases.ts";
import { messageOf } from "../wording/describe-cause.ts";
import { isWrongExit } from "../wording/failure-text.ts";
import { glanceAt, inputText } from "../wording/input-text.ts";
import { Inputs } from "./inputs.tsx";
import { type LinkOf, Names } from "./names.tsx";
import { safe } from "./page.tsx";
import { Block, Sentence } from "./text.tsx";

const bugsShown = 20;

export function Bugs({ report, linkOf }: { report: Report; linkOf: LinkOf }) {
  const { results, bugs = [], suggested = [], doubts = [] } = report;
  if (bugs.length === 0) return null;
  const byName = new Map(results.map((result) => [result.submission, result]));
  return (
    <section class="card" id="bugs">
      <h2>Common bugs</h2>
      <p class="muted">
        Students whose programs fail alike. Each one listed was seen to fail the input or the test
        shown. The message is an example.
      </p>
      {doubts.map((doubt, index) => (
        <p key={index} class="warn">
          <Sentence text={describeDoubt(doubt)} />
        </p>
      ))}
      {bugs.slice(0, bugsShown).map((bug, index) => (
        <OneBug
          key={index}
          bug={bug}
          results={bug.submissions.map((name) => byName.get(name) as Result)}
          linkOf={linkOf}
        />
      ))}
      {bugs.length > bugsShown && (
        <p class="muted">And {bugs.length - bugsShown} rarer ones, in report.json.</p>
      )}
      {suggested.length > 0 && (
        <p>
          In <a href="suggested-cases/">suggested-cases/</a>, {describeSuggested(suggested)}.
        </p>
      )}
    </section>
  );
}

function OneBug({ bug, results, linkOf }: { bug: Bug; results: Result[]; linkOf: LinkOf }) {
  const { failure } = bug;
  return (
    <details class="bug">
      <summary>
        <strong>{count(results.length, "student")}</strong>
        <span class="tag bad">{isWrongExit(bug.cause) ? "wrong-exit-status" : bug.status}</span>
        <span class="about">
          <code>{safe(glanceAt(failure))}</code>{" "}
          <small>
            <Sentence text={cut(messageOf(bug), 80)} />
          </small>
        </span>
      </summary>
      <Names results={results} linkOf={linkOf} />
      {failure.kind === "input" && failure.testCase.stored && (
        <p>This is the case {safe(failure.testCase.name)}.</p>
      )}
      <p>
        For example: <Sentence text={messageOf(bug)} />
      </p>
      {failure.kind === "test" ? (
        <Block
          title="Details"
          text={
            results[0]?.checks.find(
              ({ group, name }) => group === failure.group && name === failure.name,
            )?.log
          }
        />
      ) : (
        <CaseBlocks varied={failure} />
      )}
    </details>
  );
}

/** A case's input or calls, and its goldens. */
function CaseBlocks({ varied }: { varied: VariedCase }) {
  if (varied.kind === "calls")
    return <Block title={`The solution ${cut(varied.expected, 200)}`} text={varied.source} />;
  const { input, expected } = varied.testCase;
  return (
    <>
      <Inputs input={inputText(input)} />
      <div class="inputs">
        {[...expected].map(([output, bytes]) => (
          <Block
            key={output}
            title={`Expected ${output === "stdout" ? "output" : output}`}
            text={excerpt(bytes)}
            ifEmpty="(nothing)"
          />
        ))}
      </div>
    </>
  );
}
