import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Result } from "#model";
import { urgentNotes } from "../attention.ts";
import type { StudentView } from "../student-view.ts";
import { checksOf, groupsToList, headlineFailures, notesOf } from "../what-to-show.ts";
import { adviceOf, adviceOnCheck } from "../wording/advice.ts";
import { headingOf } from "../wording/describe-cause.ts";
import { displayName, labelOf } from "../wording/names.ts";
import { formatScore, isUngraded, partialScoreNote } from "../wording/scores.ts";
import { Failure, repeatOf } from "./failure.tsx";
import { FromStaff } from "./from-staff.tsx";
import { GroupRow, unfolded } from "./group.tsx";
import { page, safe, toneOf } from "./page.tsx";
import { IsForStaff } from "./reader.ts";
import { Advice, Block, Hint, Sentence } from "./text.tsx";
import { holdersOf, TryIt } from "./try-it.tsx";

/** One student's page. */
export const renderFeedback = (result: StudentView): string =>
  page(
    `${result.title}: ${displayName(result)}`,
    <>
      <header>
        <div>
          <p class="muted">{safe(result.title)}</p>
          <h1>{safe(displayName(result))}</h1>
        </div>
        <Total result={result} />
      </header>
      <Findings result={result} staff={<FromStaff result={result} />} />
    </>,
  );

/** All of a result's checks, the hidden ones too, as a part of the marking page. */
export const renderFindings = (result: Result): string =>
  renderToString(
    <IsForStaff.Provider value={true}>
      <Findings result={result} />
    </IsForStaff.Provider>,
  );

function Findings({ result, staff }: { result: Result; staff?: ComponentChildren }) {
  const headlines = headlineFailures(result);
  const urgent = urgentNotes(result);
  const notes = notesOf(result).filter((note) => !urgent.includes(note));
  const problem = result.build ?? result.stopped;
  const groups = groupsToList(result);
  const cards = result.checks.filter((check) => headlines.has(check));
  const folded = groups
    .flatMap((group) => checksOf(result, group))
    .flatMap((check) => unfolded(check, headlines) ?? []);
  const holders = holdersOf([result.build ?? {}, ...[...cards, ...folded].map(repeatOf)]);

  return (
    <>
      {urgent.map((note) => (
        <section key={note} class={`card ${result.score === 0 ? "bad" : "warn"}`}>
          <Heading text={note} />
        </section>
      ))}
      {problem && (
        <section class={`card ${result.build?.graded || isUngraded(result) ? "warn" : "bad"}`}>
          <Heading text={headingOf(problem)} />
          <Block title="The first errors" text={result.build?.log} wraps />
          <Advice text={adviceOf(problem, result)} />
          {result.build && <TryIt repeat={result.build} holders={holders} />}
        </section>
      )}
      {staff}
      {groups.length > 0 && (
        <section class="card">
          {groups.map((group) => (
            <GroupRow
              key={group.name}
              group={group}
              result={result}
              headlines={headlines}
              holders={holders}
            />
          ))}
        </section>
      )}
      {cards.map((check) => {
        const group = result.groups.find(({ name }) => name === check.group);
        const isError = check.status === "error";
        return (
          <section
            key={labelOf(check)}
            class={`card ${group?.maxScore && !isError ? "bad" : "warn"}`}
          >
            <p class="muted">{safe(labelOf(check))}</p>
            <Heading text={headingOf(check.counterexample ?? check)} />
            <Failure check={check} holders={holders} advice={adviceOnCheck(check, result)} />
            {!isError && <Hint text={group?.hint} />}
          </section>
        );
      })}
      {notes.length > 0 && (
        <section class="card">
          <Heading text="About your files" />
          <ul>
            {notes.map((note) => (
              <li key={note}>
                <Sentence text={note} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Total({ result }: { result: StudentView }) {
  const { score, maxScore, isPartial } = result;
  const instead = (words: string, why: string) => (
    <p class="score muted">
      {words}
      <small>{why}</small>
    </p>
  );
  if (result.excused) return instead("Excused", "this assignment does not count for you");
  if (isUngraded(result)) return instead("Not graded yet", "the grader had trouble of its own");
  if (score === null) return instead("No score yet", "a part is still to be marked by hand");
  if (result.isOverridden)
    return (
      <p class={`score ${toneOf(result)}`}>
        {formatScore(result)}
        <small>set by the course staff</small>
      </p>
    );
  if (isPartial && maxScore === 0)
    return instead("No score yet", "the checks that earn points have not been released");
  return (
    <p class={`score ${toneOf(result)}`}>
      {formatScore(result)}
      {isPartial && <small>{partialScoreNote(result)}</small>}
    </p>
  );
}

const Heading = ({ text }: { text: string }) => (
  <h2>
    <Sentence text={text} />
  </h2>
);
