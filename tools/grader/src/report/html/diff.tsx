import type { DiffRow } from "#model";
import { rowText } from "../wording/failure-text.ts";
import { safe } from "./page.tsx";
import { useWording } from "./reader.ts";

const marks = { missing: "−", extra: "+", same: "", gap: "" };

/** Two columns, which the style sheet turns into one on a narrow screen. */
export function Diff({ title, rows }: { title: string; rows: DiffRow[] }) {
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
            {marks.missing} {safe(title)}
          </th>
          <th colSpan={2}>
            {marks.extra} {useWording()("Yours")}
          </th>
        </tr>
      </thead>
      <tbody>
        {sideBySide(rows).map(([left, right], index) => (
          <tr key={index} class={left === right ? "alike" : undefined}>
            <Cells row={left} line={left?.expectedLine} />
            <Cells row={right} line={right?.actualLine} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cells({ row, line }: { row?: DiffRow; line?: number }) {
  if (row === undefined) return <td class="absent" colSpan={2} />;
  return (
    <>
      <td class="number">
        {line}
        <b>{marks[row.kind]}</b>
      </td>
      <td class={row.kind}>{row.kind === "gap" ? "⋮" : rowText(row)}</td>
    </>
  );
}

/** Puts each extra line opposite the missing line that it stands in for. */
function sideBySide(rows: DiffRow[]): [DiffRow?, DiffRow?][] {
  const pairs: [DiffRow?, DiffRow?][] = [];
  let unpaired: [DiffRow?, DiffRow?][] = [];
  for (const row of rows) {
    // Each side has a gap of its own, but side by side the two share one row.
    if (row.kind === "gap" && pairs.at(-1)?.[0]?.kind === "gap") continue;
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
