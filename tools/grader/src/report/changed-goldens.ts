// Under `grade verify`, the goldens that a program no longer matches. One changed word can touch
// every golden, so each kind of change is shown once.

import { count, cut, groupBy, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import { diffOfExcerpts } from "#compare";
import type { Check, DiffRow, Evidence } from "#model";
import { diffLines, indent, paragraphs, tryItLines } from "./evidence-text.ts";
import { messageOf } from "./wording/describe-cause.ts";
import { labelOf } from "./wording/names.ts";

const maxShown = 3;

export interface ChangedGolden {
  check: Check;
  evidence: Evidence;
  rows: DiffRow[];
}

/** The checks that failed because an output differs from its golden, where a diff can show how. */
export function changedGoldens(checks: Check[]): ChangedGolden[] {
  return checks.flatMap((check) => {
    const { status, evidence } = check;
    if (status !== "wrong-output" || !evidence?.golden) return [];
    // A checker gives its verdict in words, without a diff.
    const isJudged = check.cause?.kind === "judged" && !evidence.dialogue && evidence.expected;
    const rows = evidence.diff ?? (isJudged && diffOfExcerpts(evidence.expected, evidence.actual));
    return rows ? [{ check, evidence, rows }] : [];
  });
}

/** The shortest diff of each kind of change, and then the names of the other checks. */
export function changedGoldenLines(changes: ChangedGolden[], color: Colors): string[] {
  const shortestFirst = changes.toSorted((a, b) => a.rows.length - b.rows.length);
  const shown = [...groupBy(shortestFirst, changedWords).values()]
    .flatMap((alike) => alike.slice(0, 1))
    .slice(0, maxShown);
  const others = changes.filter((change) => !shown.includes(change));
  const names = cut(others.map(({ check }) => labelOf(check)).join(", "), 200);
  const rest = `The output also differs in ${count(others.length, "other check")}: ${names}`;
  return paragraphs([
    ...shown.flatMap(({ check, evidence, rows }) => [
      [
        `${color.red("✗")} ${color.bold(printableLine(labelOf(check)))}  ${printableLine(messageOf(check))}`,
      ],
      indent(diffLines(evidence, rows, color)),
      indent(tryItLines(evidence, color)),
    ]),
    others.length > 0 ? [printableLine(rest)] : [],
  ]);
}

/** The words that are on only one side of the diff. */
function changedWords({ rows }: ChangedGolden): string {
  const wordsOf = (side: DiffRow["kind"]) =>
    new Set(rows.flatMap(({ kind, text }) => (kind === side ? text.split(/\s+/) : [])));
  const [before, after] = [wordsOf("missing"), wordsOf("extra")];
  const changed = [...before, ...after].filter((word) => before.has(word) !== after.has(word));
  return changed.sort().join(" ");
}
