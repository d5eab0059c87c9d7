import { count } from "@goldleaf/base";
import type { Report, Result } from "#model";
import { histogram, scoreSummary } from "../statistics.ts";
import { distinctNames } from "../wording/names.ts";
import { Attention, Unmarked } from "./attention.tsx";
import { Bugs } from "./bugs.tsx";
import { Changes } from "./changes.tsx";
import { type LinkOf, NameOf } from "./names.tsx";
import { NeverRan } from "./never-ran.tsx";
import { page, safe } from "./page.tsx";
import { Questions } from "./questions.tsx";
import { Rates } from "./rates.tsx";
import { identicalSets } from "./similarity.tsx";
import { Students } from "./students.tsx";
import { sortAndSearch } from "./table-script.ts";
import { Sentence } from "./text.tsx";

/** The instructor's page. It shows the hidden groups and the seed. */
export function renderOverview(report: Report, linkOf: LinkOf): string {
  const { results, seed, isolation } = report;
  const title = results[0]?.title ?? "";
  const { unmarked } = scoreSummary(results);
  // While marks are awaited, the figures are of the part that everyone has.
  const scored = results.map((result) =>
    unmarked.length > 0 ? { ...result, ...result.automatic } : result,
  );
  const { maxScore, mean, median, full } = scoreSummary(scored);
  const identical = identicalSets(results).length;
  const figures = {
    submissions: results.length,
    [`mean, of ${maxScore}`]: mean,
    median,
    [unmarked.length > 0 ? `with all ${maxScore}` : "full marks"]: full,
    ...(unmarked.length > 0 && { "to mark by hand": unmarked.length }),
  };

  return page(
    title,
    <NameOf.Provider value={distinctNames(results)}>
      <header>
        <div>
          <p class="muted">Class report, for staff only</p>
          <h1>{safe(title)}</h1>
        </div>
        <dl class="figures">
          {Object.entries(figures).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </header>
      {report.warnings?.map((text) => (
        <section key={text} class="card warn">
          {`Warning: ${text}`.split("\n").map((line) => (
            <p key={line}>
              <Sentence text={line} />
            </p>
          ))}
        </section>
      ))}
      <Attention report={report} linkOf={linkOf} />
      <Questions report={report} linkOf={linkOf} />
      <NeverRan results={report.results} linkOf={linkOf} />
      <Unmarked results={unmarked} linkOf={linkOf} />
      <Changes report={report} linkOf={linkOf} />
      {report.similar && (
        <p class="card">
          <a href="similarity.html">
            Similar code: {count(report.similar.length, "pair")}
            {identical > 0 && `, and ${count(identical, "set")} of identical submissions`}
          </a>
        </p>
      )}
      <div class="columns">
        <section class="card">
          <h2>Scores{unmarked.length > 0 && " before marks and adjustments"}</h2>
          <Histogram results={scored} />
        </section>
        <Rates report={report} linkOf={linkOf} />
      </div>
      <Bugs report={report} linkOf={linkOf} />
      <Students report={report} linkOf={linkOf} />
      <footer class="muted">
        <p>
          Seed {safe(seed)} · isolation: {isolation}
        </p>
      </footer>
    </NameOf.Provider>,
    `(${sortAndSearch})()`,
  );
}

function Histogram({ results }: { results: Result[] }) {
  const bins = histogram(results).map((size, bin) => ({
    size,
    label: bin === 10 ? "full" : `${bin * 10}%`,
  }));
  const most = Math.max(1, ...bins.map(({ size }) => size));
  return (
    <ol class="histogram">
      {bins.map(({ size, label }) => (
        <li key={label}>
          <span>{size || ""}</span>
          <span class="column" style={{ height: `${(9 * size) / most}rem` }} />
          <small>{label}</small>
        </li>
      ))}
    </ol>
  );
}
