import { count, groupBy } from "@goldleaf/base";
import type { Result } from "#model";
import { explanationsOf } from "../attention.ts";
import { firstErrorOf } from "../wording/first-error.ts";
import { type LinkOf, Names } from "./names.tsx";
import { safe } from "./page.tsx";
import { Sentence } from "./text.tsx";

/** The submissions whose code never ran, by their first error. The commonest error comes first. */
export function NeverRan({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) {
  const stopped = results.filter(({ neverRan }) => neverRan);
  if (stopped.length === 0) return null;
  const byError = [...groupBy(stopped, firstErrorOf)].sort(([, a], [, b]) => b.length - a.length);
  return (
    <section class="card warn" id="never-ran">
      <h2>Never ran: {count(stopped.length, "submission")}</h2>
      <p>
        The code of these submissions did not build, load or start. An error that several students
        share may come from the assignment or from this machine.
      </p>
      {byError.map(([error, same]) => (
        <div key={error} class="reason">
          <Names results={same} linkOf={linkOf} />
          <div>
            <code>{safe(error)}</code>
          </div>
          {explained(same).map(([why, whose]) => (
            <div key={why}>
              <small>
                {whose.length < same.length &&
                  `${whose.map(({ name }) => safe(name)).join(", ")}: `}
                <Sentence text={why} />
              </small>
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}

/** Each explanation once, with the submissions that have it. */
function explained(results: Result[]) {
  const all = results.flatMap((result) =>
    explanationsOf(result).map((why) => ({ why, name: result.submission })),
  );
  return [...groupBy(all, ({ why }) => why)];
}
