import { count, groupBy } from "@goldleaf/base";
import type { Result } from "#model";
import { attentionOf } from "../attention.ts";
import { formatScore, isUngraded } from "../wording/scores.ts";
import { type LinkOf, Names } from "./names.tsx";
import { Sentence } from "./text.tsx";

/** The submissions that a person should look at. Those with the same story stand together. */
export function Attention({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) {
  const flagged = results.filter((result) => attentionOf(result).length > 0);
  if (flagged.length === 0) return null;
  const scoreOf = (result: Result) =>
    isUngraded(result) ? "Not graded" : `Score ${formatScore(result)}`;
  const alike = groupBy(flagged, (result) => [scoreOf(result), ...attentionOf(result)].join("\n"));
  return (
    <section class="card warn" id="attention">
      <h2>Needs attention: {count(flagged.length, "submission")}</h2>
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
    </section>
  );
}
