import { count } from "../../base/text.ts";
import type { Report, Result } from "../../model/report.ts";
import { histogram, type PassRate, passRates, scoreSummary } from "../statistics.ts";
import { Attention } from "./attention.tsx";
import { Bugs } from "./bugs.tsx";
import { Changes } from "./changes.tsx";
import { Bar, page, safe } from "./page.tsx";
import { type LinkOf, Students } from "./students.tsx";
import { sortAndSearch } from "./table-script.ts";

const ratesShown = 6;

/** The instructor's page. It shows the hidden groups and the seed. */
export function renderOverview(report: Report, linkOf: LinkOf): string {
  const { results, seed, isolation } = report;
  const title = results[0]?.title ?? "";
  const { maxScore, mean, median, full, ungraded } = scoreSummary(results);
  const figures = {
    submissions: results.length,
    [`mean, of ${maxScore}`]: mean,
    median,
    "full marks": full,
  };
  const rates = passRates(results);
  const shown = Math.max(ratesShown, rates.filter(({ suspect }) => suspect).length);

  return page(
    title,
    <>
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
      {ungraded.length > 0 && (
        <section class="card warn">
          <h2>{count(ungraded.length, "submission")} without a score</h2>
          <p>The grader had trouble of its own. Search the table for “error” to see why.</p>
        </section>
      )}
      <Attention results={results} linkOf={linkOf} />
      <Changes report={report} linkOf={linkOf} />
      <div class="columns">
        <section class="card">
          <h2>Scores</h2>
          <Histogram results={results} />
        </section>
        <section class="card">
          <h2>Pass rates, lowest first</h2>
          <Rates rates={rates.slice(0, shown)} />
          {rates.length > shown && (
            <details>
              <summary class="muted">{rates.length - shown} more</summary>
              <Rates rates={rates.slice(shown)} />
            </details>
          )}
        </section>
      </div>
      <Bugs report={report} linkOf={linkOf} />
      <Students results={results} linkOf={linkOf} />
      <footer class="muted">
        {report.similar && (
          <a href="similarity.html">Similar code: {count(report.similar.length, "pair")}</a>
        )}
        <p>
          Seed {safe(seed)} · isolation: {isolation}
        </p>
      </footer>
    </>,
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

const Rates = ({ rates }: { rates: PassRate[] }) => (
  <ul class="rates">
    {rates.map(({ label, passed, total, suspect }) => (
      <li key={label}>
        <span>
          {safe(label)}{" "}
          {suspect && <span class="tag warn">nearly all fail: is the case right?</span>}
        </span>
        <Bar part={passed / total} tone={suspect ? "warn" : "good"} />
        <span class="points">
          {passed}/{total}
        </span>
      </li>
    ))}
  </ul>
);
