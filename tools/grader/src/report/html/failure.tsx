import { printable } from "../../base/text.ts";
import type { Check, Evidence } from "../../model/report.ts";
import type { DiffRow } from "../../model/verdict.ts";
import {
  describeShrinking,
  dialogueLines,
  faultLines,
  inputsOf,
  rowText,
  showsOutput,
  suspectLines,
  wasCutShort,
} from "../shared-text.ts";
import { safe } from "./page.tsx";

export function Block({ title, text, wrap }: { title: string; text?: string; wrap?: boolean }) {
  if (!text?.trim()) return null;
  return (
    <figure>
      <figcaption>{safe(title)}</figcaption>
      <pre class={wrap ? "wrap" : undefined}>{printable(text)}</pre>
    </figure>
  );
}

/** The input, what went wrong, and how to repeat it. */
export function Failure({ check }: { check: Check }) {
  const { counterexample } = check;
  const evidence = counterexample ?? check.evidence;
  if (evidence === undefined) return <Block title="It printed" text={check.log} />;
  const printed = showsOutput(check, evidence);
  const dialogue = dialogueLines(evidence.dialogue ?? []).map(
    ([who, line]) => `${who.padStart(5)} │ ${line}`,
  );
  return (
    <>
      {counterexample?.shrunk && <p class="muted">{describeShrinking(counterexample)}.</p>}
      <div class="beside">
        <div>
          <div class="inputs">
            {inputsOf(evidence).map(([name, text]) => (
              <Block key={name} title={name} text={text.trim() ? text : "(empty)"} />
            ))}
          </div>
          {evidence.diff && <Diff evidence={evidence} rows={evidence.diff} />}
          <Block
            title="Where"
            text={evidence.fault && faultLines(evidence.fault).join("\n")}
            wrap
          />
          <Block title="Where to look" text={suspectLines(check).join("\n")} wrap />
          <Block title="The dialogue" text={dialogue.join("\n")} wrap />
          {printed && !wasCutShort(check) && (
            <Block
              title={`Your ${evidence.output === "stdout" ? "output" : evidence.output}`}
              text={evidence.actual}
            />
          )}
          {printed && wasCutShort(check) && (
            <div class="inputs outputs">
              <Block title="Expected output" text={evidence.expected} />
              <Block title="Printed before it stopped" text={evidence.actual || "(nothing)"} />
            </div>
          )}
          <Block title="On stderr" text={evidence.stderr} />
        </div>
        <Block title="What should happen" text={counterexample?.explanation} />
      </div>
      <Block title="Try it, in your own folder" text={evidence.command} wrap />
    </>
  );
}

function Diff({ evidence, rows }: { evidence: Evidence; rows: DiffRow[] }) {
  const cells = (row: DiffRow | undefined, line: number | undefined) => (
    <>
      <td class="number">{line}</td>
      <td class={row?.kind ?? "gap"}>{row?.kind === "gap" ? "⋮" : row && rowText(row)}</td>
    </>
  );
  return (
    <table class="diff">
      <colgroup>
        <col class="number" />
        <col />
        <col class="number" />
        <col />
      </colgroup>
      <thead>
        <tr>
          <th colSpan={2}>
            Expected {evidence.output === "stdout" ? "output" : safe(evidence.output)}
          </th>
          <th colSpan={2}>Yours</th>
        </tr>
      </thead>
      <tbody>
        {sideBySide(rows).map(([left, right]) => (
          <tr key={`${left?.expectedLine} ${right?.actualLine}`}>
            {cells(left, left?.expectedLine)}
            {cells(right, right?.actualLine)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Puts each extra line opposite the missing line that it stands in for. */
function sideBySide(rows: DiffRow[]): [DiffRow?, DiffRow?][] {
  const pairs: [DiffRow?, DiffRow?][] = [];
  let unpaired: [DiffRow?, DiffRow?][] = [];
  for (const row of rows) {
    const opposite = row.kind === "extra" ? unpaired.shift() : undefined;
    if (opposite) {
      opposite[1] = row;
      continue;
    }
    const pair: [DiffRow?, DiffRow?] = [
      row.kind === "extra" ? undefined : row,
      row.kind === "missing" ? undefined : row,
    ];
    pairs.push(pair);
    if (row.kind === "missing") unpaired.push(pair);
    if (row.kind === "same") unpaired = [];
  }
  return pairs;
}
