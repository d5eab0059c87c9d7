import { count, groupBy } from "@goldleaf/base";
import type { Report, Result } from "#model";
import { attentionOf } from "../attention.ts";
import { formatScore, isUngraded } from "../wording/scores.ts";
import { type LinkOf, Names } from "./names.tsx";
import { safe } from "./page.tsx";
import { Sentence } from "./text.tsx";

/** The submissions that need attention. Those with the same reasons and score are listed together. */
export function Attention({ report, linkOf }: { report: Report; linkOf: LinkOf }) {
  const { results, absent = [] } = report;
  const flagged = results.filter((result) => !result.neverRan && attentionOf(result).length > 0);
  const submissions = flagged.length;
  if (submissions + absent.length === 0) return null;
  const tallies = [
    ...(submissions > 0 ? [count(submissions, "submission")] : []),
    ...(absent.length > 0 ? [`${count(absent.length, "student")} with no submission`] : []),
  ];
  const scoreOf = (result: Result) =>
    result.excused ? "Excused" : isUngraded(result) ? "Not graded" : `Score ${formatScore(result)}`;
  const alike = groupBy(flagged, (result) => [scoreOf(result), ...attentionOf(result)].join("\n"));
  return (
    <section class="card warn" id="attention">
      <h2>Needs attention: {tallies.join(", and ")}</h2>
      {[...alike].map(([story, same]) => (
        <div key={story} class="reason">
          <Names results={same} linkOf={linkOf} />
          {attentionOf(same[0] as Result).map((why) => (
            <div key={why}>
              <Sentence text={why} />
            </div>
          ))}
          <small>{scoreOf(same[0] as Result)}</small>
        </div>
      ))}
      {absent.length > 0 && (
        <div class="reason">
          <p class="names">
            {absent.map((name, at) => (
              <span key={at}>{safe(name)}</span>
            ))}
          </p>
          In the gradebook, but no submission is known to be theirs. Their grades are left as they
          are.
        </div>
      )}
    </section>
  );
}

/** A missing mark is not a problem, so these submissions are listed apart from those that need attention. */
export function Unmarked({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) {
  if (results.length === 0) return null;
  return (
    <details class="card" id="unmarked" open={results.length <= 12}>
      <summary>
        {count(results.length, "score")} blank, until marked by hand with <code>grade mark</code>
      </summary>
      <Names results={results} linkOf={linkOf} />
    </details>
  );
}
