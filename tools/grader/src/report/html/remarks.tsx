import { count } from "@goldleaf/base";
import { hasFailed, type Result } from "#model";
import { notesOf } from "../what-to-show.ts";
import { adjustmentInBrief } from "../wording/describe-adjustment.ts";
import { describeMissingFile, messageOf } from "../wording/describe-cause.ts";
import { statusLabel } from "../wording/failure-text.ts";
import { missingBehindZero } from "../wording/scores.ts";
import { Sentence } from "./text.tsx";

/** The last cell of a student's row: why their score is what it is. */
export function Remarks({ result }: { result: Result }) {
  const failures = result.checks.filter(hasFailed);
  const costly = failures.filter(({ counts }) => counts);
  const unmarked = result.checks.filter(({ status }) => status === "unmarked" && !result.excused);
  const tags = new Map(
    [...costly, ...unmarked].map((check) => [
      statusLabel(check),
      check.status === "error" || check.status === "unmarked" ? "warn" : "bad",
    ]),
  );
  const missing = missingBehindZero(result);
  const first = costly.find(({ status }) => status === "error") ?? costly[0];
  const lines = [
    ...(missing ? [describeMissingFile(missing)] : []),
    // Where no points were lost, a note may still have caught something.
    ...(first
      ? [messageOf(first)]
      : failures.map((check) => `${check.group} (note): ${messageOf(check)}`).slice(0, 1)),
    ...(result.adjustments ?? []).map(adjustmentInBrief),
  ];
  const notes = [
    ...(result.build?.graded ? [messageOf(result.build)] : []),
    ...notesOf(result),
    ...(result.comment ? [`Comment: ${result.comment.replace(/\s+/g, " ")}`] : []),
  ];
  return (
    <td class="remarks">
      {result.excused && <span class="tag warn">excused</span>}
      {[...tags].map(([label, tone]) => (
        <span key={label} class={`tag ${tone}`}>
          {label}
        </span>
      ))}
      {lines.map(smallLine)}
      {notes.length > 0 && (
        <details>
          <summary>{count(notes.length, "note")}</summary>
          {notes.map(smallLine)}
        </details>
      )}
    </td>
  );
}

const smallLine = (text: string) => (
  <small key={text}>
    <Sentence text={text} />
  </small>
);
