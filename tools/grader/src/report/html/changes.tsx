import { count, digest } from "@goldleaf/base";
import type { Change, Report } from "#model";
import { describeChange } from "../wording/scores.ts";
import { type LinkOf, Name } from "./names.tsx";
import { safe } from "./page.tsx";

interface Props {
  report: Report;
  linkOf: LinkOf;
}

/** Whose score has changed, when and why. The same list is not shown twice. */
export function Changes(props: Props) {
  const { history = [], changesSinceRelease: released = [] } = props.report;
  const total = history.reduce((sum, { changes }) => sum + changes.length, 0);
  const isListed = digest(history.at(-1)?.changes) === digest(released);
  return (
    <>
      {total > 0 && (
        <section class="card" id="changes">
          <h2>Changes to published scores: {total}</h2>
          {history.toReversed().map(({ at, changes }, age) => (
            <details key={age} open={age === 0 && changes.length <= 12}>
              <summary>
                {at ? `${at.slice(0, 16).replace("T", " ")} UTC` : "Earlier"}:{" "}
                {count(changes.length, "score")}
                {age === 0 && isListed && ", which is all since the last release"}
              </summary>
              <List {...props} changes={changes} />
            </details>
          ))}
        </section>
      )}
      {released.length > 0 && !isListed && (
        <details class="card" id="since-release" open={released.length <= 12}>
          <summary>
            <h2>Changed since the last release: {released.length}</h2>
          </summary>
          <List {...props} changes={released} />
        </details>
      )}
    </>
  );
}

function List({ report, linkOf, changes }: Props & { changes: Change[] }) {
  const byName = new Map(report.results.map((result) => [result.submission, result]));
  return (
    <ul>
      {changes.map((change) => {
        const result = byName.get(change.submission);
        return (
          <li key={change.submission}>
            {result ? <Name result={result} linkOf={linkOf} /> : safe(change.submission)}{" "}
            {safe(describeChange(change))}
          </li>
        );
      })}
    </ul>
  );
}
