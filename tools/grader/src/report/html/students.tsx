import {
  type GroupScore,
  hasFailed,
  highestScore,
  type Report,
  type Result,
  type Score,
} from "#model";
import { checksOf } from "../what-to-show.ts";
import { messageOf } from "../wording/describe-cause.ts";
import { displayName } from "../wording/names.ts";
import type { LinkOf } from "./names.tsx";
import { safe, toneOf } from "./page.tsx";
import { Remarks } from "./remarks.tsx";

export function Students({ report, linkOf }: { report: Report; linkOf: LinkOf }) {
  const { results, handles } = report;
  const groups = results[0]?.groups.map(({ name }) => name) ?? [];
  return (
    <section class="card">
      <div class="heading">
        <h2>Students</h2>
        <p>
          <output id="matches" for="search" class="muted" />{" "}
          <input
            id="search"
            type="search"
            placeholder="Search"
            aria-label="Search the students"
            autocomplete="off"
          />
        </p>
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
              <Student
                key={result.submission}
                result={result}
                link={linkOf(result)}
                handles={handles?.get(result.submission)}
              />
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Student({
  result,
  link,
  handles = [],
}: {
  result: Result;
  link: string;
  handles?: string[];
}) {
  const name = displayName(result);
  const known = result.people?.flatMap(({ id, email }) => [id, email]) ?? [];
  const ids = [...new Set([...known, ...handles])].filter((id) => id && id !== result.submission);
  const about =
    name === result.submission
      ? ids
      : [result.submission, ...ids.filter((id) => !result.submission.endsWith(`_${id}`))];
  return (
    <tr>
      <td>
        <a href={link}>{safe(name)}</a> {result.late && <span class="tag warn">late</span>}
        {about.length > 0 && <small>{safe(about.join(" · "))}</small>}
      </td>
      <Points score={result} />
      {result.groups.map((group) =>
        highestScore(group) > 0 ? (
          <Points key={group.name} score={group} />
        ) : (
          <Note key={group.name} result={result} group={group} />
        ),
      )}
      <Remarks result={result} />
    </tr>
  );
}

const Points = ({ score }: { score: Score & { excused?: boolean } }) => (
  <td class={`points ${toneOf(score)}`} data-value={score.score ?? -1}>
    {score.score ?? (score.excused ? "–" : "?")}
  </td>
);

/** Whether a group without points was passed. */
function Note({ result, group }: { result: Result; group: GroupScore }) {
  const checks = checksOf(result, group);
  const failure = checks.find((check) => hasFailed(check) && check.status !== "error");
  if (result.stopped || (!failure && checks.some(({ status }) => status !== "passed")))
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
