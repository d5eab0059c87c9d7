import type { Colors } from "picocolors/types.ts";
import { count, printableLine } from "../base/text.ts";
import { auditGaps } from "../grading/audit.ts";
import type { GroupScore, Report, Result } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { paragraphs } from "./evidence-text.ts";
import { checksOf, labelOf } from "./shared-text.ts";
import { messageOf } from "./wording/describe-cause.ts";

function describeGaps(report: Report): string[] {
  const { failingCorrect, uncaught } = auditGaps(report);
  const failure = failingCorrect?.checks.find(hasFailed);
  return [
    ...(failure ? [`The correct solution fails ${labelOf(failure)}: ${messageOf(failure)}`] : []),
    ...uncaught.map(({ submission }) => `${submission} earns full marks`),
  ];
}

/** `grade audit`: a row for each example, and a column for each group. */
export function renderAudit(report: Report, color: Colors): string {
  const { results, seed } = report;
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

  const problems = describeGaps(report).map(
    (problem) => `${color.red("✗")} ${printableLine(problem)}`,
  );
  const caught = `${count(results.length - 1, "wrong solution")} caught`;
  const success = `${color.green("✓")} ${caught}, and the correct one earns full marks (seed ${printableLine(seed)})`;
  return `${paragraphs([[color.bold(head), ...body], problems.length > 0 ? problems : [success]]).join("\n")}\n`;
}
