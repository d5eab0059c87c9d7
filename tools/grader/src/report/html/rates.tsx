import type { Report } from "#model";
import { type PassRate, passRates } from "../statistics.ts";
import { messageOf } from "../wording/describe-cause.ts";
import { inputText } from "../wording/input-text.ts";
import { displayName } from "../wording/names.ts";
import { Inputs } from "./inputs.tsx";
import { type LinkOf, Names } from "./names.tsx";
import { Bar, safe } from "./page.tsx";
import { Block, Sentence } from "./text.tsx";

const ratesShown = 6;

interface Props {
  report: Report;
  linkOf: LinkOf;
}

export function Rates({ report, linkOf }: Props) {
  const rates = passRates(report.results);
  const shown = Math.max(ratesShown, rates.findLastIndex(({ suspect }) => suspect) + 1);
  const rows = rates.map((rate) => (
    <Rate key={rate.label} rate={rate} report={report} linkOf={linkOf} />
  ));
  return (
    <section class="card" id="rates">
      <h2>Pass rates, lowest first</h2>
      {rows.slice(0, shown)}
      {rates.length > shown && (
        <details>
          <summary class="muted">{rates.length - shown} more</summary>
          {rows.slice(shown)}
        </details>
      )}
    </section>
  );
}

/** A rate opens to the input and to those who failed it. */
function Rate({ rate, report, linkOf }: { rate: PassRate } & Props) {
  const { label, passed, total, suspect, isNote, failures } = rate;
  const line = (
    <>
      <span>
        {safe(label)} {isNote && <span class="muted">(note)</span>}
        {suspect && <span class="tag warn">nearly all fail: is it right?</span>}
      </span>
      <Bar part={passed / total} tone={suspect ? "warn" : "good"} />
      <span class="points">
        {passed}/{total}
      </span>
    </>
  );
  const example = failures.find(({ check }) => check?.evidence) ?? failures[0];
  if (example === undefined) return <p class="rate">{line}</p>;
  const { result, check } = example;
  const stored = report.caseInputs?.find(
    ({ group, name }) => group === check?.group && name === check.name,
  );
  const input = check?.evidence ?? (stored && inputText(stored.input));
  return (
    <details class="rate">
      <summary>{line}</summary>
      <p class="muted">Failed by:</p>
      <Names results={failures.map((failure) => failure.result)} linkOf={linkOf} />
      <p>
        For <bdi>{safe(displayName(result))}</bdi>:{" "}
        <Sentence text={messageOf(check ?? result.stopped ?? {})} />
      </p>
      {input && <Inputs input={input} />}
      <Block title="Expected" text={check?.evidence?.expected} />
    </details>
  );
}
