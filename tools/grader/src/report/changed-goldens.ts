// Under `grade verify`, the goldens that a program no longer matches. One changed word can touch
// every golden, so each kind of change is shown once.

import { count, cut, groupBy, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import { diffOfExcerpts } from "#compare";
import { type Check, correctExample, type DiffRow, type Evidence } from "#model";
import { diffLines, indent, paragraphs, tryItLines } from "./evidence-text.ts";
import { messageOf } from "./wording/describe-cause.ts";
import { labelOf } from "./wording/names.ts";

const maxShown = 3;

export interface ChangedGolden {
  check: Check;
  evidence: Evidence;
  rows: DiffRow[];
}

/** The failures that can be shown briefly, as a diff between the output and its golden. */
export function changedGoldens(failures: Check[], program: string): ChangedGolden[] {
  return failures.flatMap((check) => {
    const { status, evidence, cause } = check;
    if (status !== "wrong-output" || !evidence?.golden) return [];
    const isFromChecker = cause?.kind === "judged" && !evidence.dialogue;
    const rows = isFromChecker ? diffBesideChecker(evidence, program) : evidence.diff;
    return rows ? [{ check, evidence, rows }] : [];
  });
}

/**
 * A checker gives its verdict in words. A diff adds to that only for the reference, which wrote the
 * golden. Any other program also differs from the golden in ways that the checker allows.
 */
function diffBesideChecker({ expected, actual }: Evidence, program: string) {
  if (program === correctExample) return [];
  return program === "reference" && expected ? diffOfExcerpts(expected, actual) : undefined;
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
      rows.length > 0 ? indent(diffLines(evidence, rows, color)) : [],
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
