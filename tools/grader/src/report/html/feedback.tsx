import { count } from "../../base/text.ts";
import type { Check, GroupScore } from "../../model/report.ts";
import { hasFailed } from "../../model/verdict.ts";
import { urgentNotes } from "../attention.ts";
import {
  checksOf,
  displayName,
  formatScore,
  headlineFailures,
  labelOf,
  notesOf,
} from "../shared-text.ts";
import type { StudentView } from "../student-view.ts";
import { headingOf, messageOf } from "../wording/describe-cause.ts";
import { Block, Failure } from "./failure.tsx";
import { Bar, page, safe, toneOf } from "./page.tsx";

/** One student's page. */
export function renderFeedback(result: StudentView): string {
  const headlines = headlineFailures(result);
  const urgent = urgentNotes(result);
  const notes = notesOf(result).filter((note) => !urgent.includes(note));
  const problem = result.build ?? result.stopped;

  return page(
    `${result.title}: ${displayName(result)}`,
    <>
      <header>
        <div>
          <p class="muted">{safe(result.title)}</p>
          <h1>{safe(displayName(result))}</h1>
        </div>
        <p class={`score ${toneOf(result)}`}>
          {result.score === null ? "Not graded yet" : formatScore(result)}
          {result.isPartial && <small>on the checks released so far</small>}
        </p>
      </header>

      {urgent.map((note) => (
        <section key={note} class={`card ${result.score === 0 ? "bad" : "warn"}`}>
          <h2>{safe(note)}</h2>
        </section>
      ))}
      {problem && (
        <section class={`card ${result.build?.graded ? "warn" : "bad"}`}>
          <h2>{safe(headingOf(problem))}</h2>
          <Block title="The first errors" text={result.build?.log} />
        </section>
      )}
      {!result.stopped && (
        <section class="card">
          {result.groups.map((group) => (
            <Group
              key={group.name}
              group={group}
              checks={checksOf(result, group)}
              shown={headlines}
            />
          ))}
        </section>
      )}
      {result.checks
        .filter((check) => headlines.has(check))
        .map((check) => {
          const group = result.groups.find(({ name }) => name === check.group);
          return (
            <section key={labelOf(check)} class={`card ${group?.maxScore ? "bad" : "warn"}`}>
              <p class="muted">{safe(labelOf(check))}</p>
              <h2>{safe(headingOf(check.counterexample ?? check))}</h2>
              <Failure check={check} />
              {group?.hint && <p>{safe(group.hint)}</p>}
            </section>
          );
        })}
      {notes.length > 0 && (
        <section class="card">
          <h2>About your files</h2>
          <ul>
            {notes.map((note) => (
              <li key={note}>{safe(note)}</li>
            ))}
          </ul>
        </section>
      )}
    </>,
  );
}

function Group({
  group,
  checks,
  shown,
}: {
  group: GroupScore;
  checks: Check[];
  shown: Set<Check>;
}) {
  const failures = checks.filter(hasFailed);
  const isNote = group.maxScore === 0;
  const tone = isNote ? (failures.length > 0 ? "warn" : "good") : toneOf(group);
  const verdict = failures.length > 0 ? "failed" : (checks[0]?.status ?? "");
  const tally = `${checks.length - failures.length} of ${count(checks.length, "case")} passed`;
  return (
    <details class="group">
      <summary>
        <strong>{safe(group.name)}</strong>
        <span class="muted">{checks.length > 1 ? tally : verdict}</span>
        <Bar part={1 - failures.length / checks.length} tone={tone} />
        <span class={`points ${tone}`}>{isNote ? "note" : formatScore(group)}</span>
      </summary>
      {[...failures, ...checks.filter((check) => !hasFailed(check))].map((check) => {
        const line = (
          <>
            <span class={hasFailed(check) ? "bad" : "good"}>{hasFailed(check) ? "✗" : "✓"}</span>{" "}
            {safe(check.name)} <span class="muted">{safe(messageOf(check))}</span>
          </>
        );
        // A failure opens to its evidence, unless the page shows that same evidence further down.
        const isBelow = shown.has(check) && !check.counterexample?.shrunk;
        return check.evidence && !isBelow ? (
          <details key={check.name} class="check">
            <summary>{line}</summary>
            <Failure check={{ ...check, counterexample: undefined, suspects: undefined }} />
          </details>
        ) : (
          <p key={check.name} class="check">
            {line}
          </p>
        );
      })}
    </details>
  );
}
