import { count, splitLines } from "../../base/text.ts";
import type { Report, Result } from "../../model/report.ts";
import { displayName, inputsOf } from "../shared-text.ts";
import {
  type CommonBug,
  commonBugs,
  histogram,
  type PassRate,
  passRates,
  scoreSummary,
} from "../statistics.ts";
import { messageOf } from "../wording/describe-cause.ts";
import { Attention } from "./attention.tsx";
import { Failure } from "./failure.tsx";
import { Bar, page, safe } from "./page.tsx";
import { type LinkOf, Students } from "./students.tsx";
import { sortAndSearch } from "./table-script.ts";

const ratesShown = 6;
const bugsShown = 20;

/** The instructor's page. It shows the hidden groups and the seed. */
export function renderOverview({ results, seed, isolation }: Report, linkOf: LinkOf): string {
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
  const bugs = commonBugs(results);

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
      {bugs.length > 0 && (
        <section class="card" id="bugs">
          <h2>Common bugs</h2>
          <p class="muted">Students whose failures shrink to a like input, with the same status.</p>
          {bugs.slice(0, bugsShown).map((bug, index) => (
            <Bug key={index} bug={bug} linkOf={linkOf} />
          ))}
          {bugs.length > bugsShown && (
            <p class="muted">And {bugs.length - bugsShown} rarer ones.</p>
          )}
        </section>
      )}
      <Students results={results} linkOf={linkOf} />
      <footer class="muted">
        Seed {safe(seed)} · isolation: {isolation}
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

function Bug({
  bug: { check, counterexample, results },
  linkOf,
}: {
  bug: CommonBug;
  linkOf: LinkOf;
}) {
  const glance = inputsOf(counterexample).map(
    ([name, text]) =>
      `${name}: ${
        splitLines(text)
          .map((line) => line.trim())
          .join(", ") || "(empty)"
      }`,
  );
  return (
    <details class="bug">
      <summary>
        <strong>{count(results.length, "student")}</strong>
        <span class="tag bad">{check.status}</span>
        <code>{safe(glance.join("  |  ") || "(no input)")}</code>
      </summary>
      <p class="names">
        {results.map((result) => (
          <a key={result.submission} href={linkOf(result)}>
            {safe(displayName(result))}
          </a>
        ))}
      </p>
      <p>For the first of them: {safe(messageOf(counterexample))}</p>
      <Failure check={check} />
    </details>
  );
}
