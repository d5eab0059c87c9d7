import type { Report } from "#model";
import { displayName } from "../wording/names.ts";
import { describeChange } from "../wording/scores.ts";
import type { LinkOf } from "./names.tsx";
import { safe } from "./page.tsx";

/** Whose score a regrade has changed, and why. */
export function Changes({ report, linkOf }: { report: Report; linkOf: LinkOf }) {
  const { results, changes = [] } = report;
  if (changes.length === 0) return null;
  const byName = new Map(results.map((result) => [result.submission, result]));
  return (
    <details class="card" id="changes" open={changes.length <= 12}>
      <summary>
        <h2>Changed since the last run: {changes.length}</h2>
      </summary>
      <ul>
        {changes.map((change) => {
          const result = byName.get(change.submission);
          return (
            <li key={change.submission}>
              {result ? (
                <a href={linkOf(result)}>{safe(displayName(result))}</a>
              ) : (
                safe(change.submission)
              )}{" "}
              {safe(describeChange(change))}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
