import type { Colors } from "picocolors/types.ts";
import { count, printableLine } from "../base/text.ts";
import { paragraphs } from "./evidence-text.ts";
import { type GroupScore, hasFailed, type Report, type Result } from "./model.ts";
import { checksOf, labelOf } from "./view.ts";

const hasFullMarks = ({ score, maxScore }: Result) => score === maxScore;

/** What is wrong with the cases, given the results of the correct example and then the wrong ones. */
export function auditProblems([correct, ...wrong]: Result[]): string[] {
  const failure = correct && !hasFullMarks(correct) ? correct.checks.find(hasFailed) : undefined;
  return [
    ...(failure ? [`The correct solution fails ${labelOf(failure)}: ${failure.message}`] : []),
    ...wrong.filter(hasFullMarks).map(({ submission }) => `${submission} earns full marks`),
  ];
}

/** `grade audit`: a row an example, a column a group. */
export function renderAudit({ results, seed }: Report, color: Colors): string {
  const cell = (result: Result, group: GroupScore) => {
    const checks = checksOf(result, group);
    const failures = checks.filter(hasFailed);
    const share = checks.length > 1 ? ` ${failures.length}/${checks.length}` : "";
    return failures[0] ? failures[0].status + share : "·";
  };
  const header = ["", "score", ...(results[0]?.groups.map(({ name }) => name) ?? [])];
  const rows = results.map((result) => [
    result.submission,
    `${result.score ?? "?"}`,
    ...result.groups.map((group) => cell(result, group)),
  ]);
  const table = [header, ...rows].map((row) => row.map(printableLine));
  const widths = header.map((_, column) =>
    Math.max(...table.map((row) => row[column]?.length ?? 0)),
  );
  const [head, ...body] = table.map((row) =>
    row
      .map((text, i) => text.padEnd(widths[i] ?? 0))
      .join("  ")
      .trimEnd(),
  );

  const problems = auditProblems(results).map(
    (problem) => `${color.red("✗")} ${printableLine(problem)}`,
  );
  const caught = `${count(results.length - 1, "wrong solution")} caught`;
  const success = `${color.green("✓")} ${caught}, and the correct one earns full marks (seed ${printableLine(seed)})`;
  return `${paragraphs([[color.bold(head), ...body], problems.length > 0 ? problems : [success]]).join("\n")}\n`;
}
