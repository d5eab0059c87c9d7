import { count } from "../../base/text.ts";
import type { GroupScore, Result, Score } from "../../model/report.ts";
import { hasFailed } from "../../model/verdict.ts";
import { checksOf, displayName, missingBehindZero, notesOf } from "../shared-text.ts";
import { describeMissingFile, messageOf } from "../wording/describe-cause.ts";
import { safe, toneOf } from "./page.tsx";

export type LinkOf = (result: Result) => string;

export function Students({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) {
  const groups = results[0]?.groups.map(({ name }) => name) ?? [];
  return (
    <section class="card">
      <div class="heading">
        <h2>Students</h2>
        <input id="search" type="search" placeholder="Search" aria-label="Search the students" />
      </div>
      <div class="scroll">
        <table id="students">
          <thead>
            <tr>
              {["Submission", "Score", ...groups, "Remarks"].map((name) => (
                <th key={name} scope="col">
                  <button type="button">{safe(name)}</button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {results.map((result) => (
              <Student key={result.submission} result={result} link={linkOf(result)} />
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Student({ result, link }: { result: Result; link: string }) {
  const name = displayName(result);
  const ids = result.people?.flatMap(({ id, email }) => [id, email]).filter(Boolean) ?? [];
  const about =
    name === result.submission
      ? ids
      : [result.submission, ...ids.filter((id) => !result.submission.endsWith(`_${id}`))];
  const failures = result.checks.filter((check) => hasFailed(check) && check.counts);
  const missing = missingBehindZero(result);
  const first = failures.find(({ status }) => status === "error") ?? failures[0];
  const notes = [...(result.build?.graded ? [messageOf(result.build)] : []), ...notesOf(result)];
  return (
    <tr>
      <td>
        <a href={link}>{safe(name)}</a> {result.late && <span class="tag warn">late</span>}
        {about.length > 0 && <small>{safe(about.join(" · "))}</small>}
      </td>
      <Points score={result} />
      {result.groups.map((group) =>
        group.maxScore > 0 ? (
          <Points key={group.name} score={group} />
        ) : (
          <Note key={group.name} result={result} group={group} />
        ),
      )}
      <td class="remarks">
        {[...new Set(failures.map(({ status }) => status))].map((status) => (
          <span key={status} class={`tag ${status === "error" ? "warn" : "bad"}`}>
            {status}
          </span>
        ))}
        {missing && <small>{safe(describeMissingFile(missing))}</small>}
        {first && <small>{safe(messageOf(first))}</small>}
        {notes.length > 0 && (
          <details>
            <summary>{count(notes.length, "note")}</summary>
            {notes.map((note) => (
              <small key={note}>{safe(note)}</small>
            ))}
          </details>
        )}
      </td>
    </tr>
  );
}

const Points = ({ score }: { score: Score }) => (
  <td class={`points ${toneOf(score)}`} data-value={score.score ?? -1}>
    {score.score ?? "?"}
  </td>
);

function Note({ result, group }: { result: Result; group: GroupScore }) {
  const failure = checksOf(result, group).find(hasFailed);
  if (result.stopped)
    return (
      <td class="points muted" data-value={2}>
        –
      </td>
    );
  return (
    <td
      class={`points ${failure ? "warn" : "good"}`}
      data-value={failure ? 0 : 1}
      title={failure && safe(failure.log || messageOf(failure))}
    >
      {failure ? "no" : "yes"}
    </td>
  );
}
