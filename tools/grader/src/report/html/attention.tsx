import type { Result } from "../../model/report.ts";
import { attentionOf } from "../attention.ts";
import { displayName, formatScore } from "../shared-text.ts";
import { safe } from "./page.tsx";
import type { LinkOf } from "./students.tsx";

/** The submissions that a person should look at. */
export function Attention({ results, linkOf }: { results: Result[]; linkOf: LinkOf }) {
  const flagged = results.filter((result) => attentionOf(result).length > 0);
  if (flagged.length === 0) return null;
  return (
    <section class="card warn" id="attention">
      <h2>Needs attention</h2>
      <ul>
        {flagged.map((result) => (
          <li key={result.submission}>
            <a href={linkOf(result)}>{safe(displayName(result))}</a>{" "}
            <span class="muted">{formatScore(result)}</span>
            {attentionOf(result).map((why) => (
              <div key={why}>{safe(why)}</div>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
