import { digest } from "@goldleaf/base";
import type { Change, Report } from "#model";
import { displayName } from "../wording/names.ts";
import { describeChange } from "../wording/scores.ts";
import type { LinkOf } from "./names.tsx";
import { safe } from "./page.tsx";

interface Props {
  report: Report;
  linkOf: LinkOf;
}

/** Whose score has changed, and why. The same list is not shown twice. */
export function Changes(props: Props) {
  const { changes = [], changesSinceRelease: released = [] } = props.report;
  const isSame = digest(changes) === digest(released);
  return (
    <>
      <List
        {...props}
        id="changes"
        since={`the last run${isSame ? " and release" : ""}`}
        changes={changes}
      />
      <List
        {...props}
        id="since-release"
        since="the last release"
        changes={isSame ? [] : released}
      />
    </>
  );
}

function List(props: Props & { id: string; since: string; changes: Change[] }) {
  const {
    report: { results },
    linkOf,
    id,
    since,
    changes,
  } = props;
  if (changes.length === 0) return null;
  const byName = new Map(results.map((result) => [result.submission, result]));
  return (
    <details class="card" id={id} open={changes.length <= 12}>
      <summary>
        <h2>
          Changed since {since}: {changes.length}
        </h2>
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
