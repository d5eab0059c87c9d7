import { count, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import { auditGaps, type GroupScore, hasFailed, type Report, type Result } from "#model";
import { paragraphs } from "./evidence-text.ts";
import { caughtBy, nameOfSuggested } from "./suggested-cases.ts";
import { checksOf } from "./what-to-show.ts";
import { messageOf } from "./wording/describe-cause.ts";
import { statusLabel } from "./wording/failure-text.ts";
import { glanceAt } from "./wording/input-text.ts";
import { labelOf } from "./wording/names.ts";

function describeGaps(report: Report): string[] {
  const { failingCorrect, uncaught, unnoted } = auditGaps(report);
  const failure = failingCorrect?.checks.find(hasFailed);
  return [
    ...(failure ? [`The correct solution fails ${labelOf(failure)}: ${messageOf(failure)}`] : []),
    ...uncaught.map(({ submission }) => `${submission} earns full marks`),
    ...unnoted.map(({ submission }) => `${submission} fails no note that the correct one passes`),
  ];
}

function offerLines({ suggested = [] }: Report): string[] {
  if (suggested.length === 0) return [];
  const cases = suggested.flatMap((suggestion) => [
    `  ${nameOfSuggested(suggestion)}  catches ${suggestion.catches.join(", ")}`,
    `    ${glanceAt(suggestion.failure)}`,
  ]);
  const title = `Only varied inputs caught ${caughtBy(suggested).join(", ")}. These cases would too:`;
  return [title, ...cases].map(printableLine);
}

/** A row for each example, and a column for each group. */
function tableOf(results: Result[], color: Colors): string[] {
  const cell = (result: Result, group: GroupScore) => {
    const checks = checksOf(result, group);
    const failures = checks.filter(hasFailed);
    const share = checks.length > 1 ? ` ${failures.length}/${checks.length}` : "";
    return failures[0] ? statusLabel(failures[0]) + share : "·";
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

  return results.length > 0 ? [color.bold(head), ...body] : [];
}

/** `grade audit`. */
export function renderAudit(report: Report, color: Colors): string {
  const { results, noted = [], seed } = report;
  const problems = describeGaps(report).map(
    (problem) => `${color.red("✗")} ${printableLine(problem)}`,
  );
  const caught = `${count(results.slice(1).length + noted.slice(1).length, "wrong solution")} caught`;
  const success = `${color.green("✓")} ${caught}, and the correct one earns full marks (seed ${printableLine(seed)})`;
  const verdict = problems.length > 0 ? problems : [success];
  return `${paragraphs([tableOf(results, color), tableOf(noted, color), verdict, offerLines(report)]).join("\n")}\n`;
}
