import type { Colors } from "picocolors/types.ts";
import { count, printableLine } from "../base/text.ts";
import type { Report, Result } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { paragraphs } from "./evidence-text.ts";
import { buildLines, fullFailure } from "./terminal.ts";

/** `grade verify`: every failure in full, and then a line for each program that was verified. */
export function renderVerify({ results }: Report, color: Colors): string {
  const width = Math.max(...results.map(({ assignment }) => assignment.length));
  const summary = ({ assignment, submission, checks, score, maxScore, isExact }: Result) => {
    const name = printableLine(assignment).padEnd(width);
    const failed = checks.filter(hasFailed).length;
    const skipped = checks.filter(({ status }) => status === "skipped").length;
    const all = count(checks.length - skipped, "check");
    const isSolution = submission === "solution";
    if (failed > 0) {
      const mark = isSolution && score === maxScore ? color.yellow("!") : color.red("✗");
      return `${mark} ${name}  ${failed} of ${all} failed${isSolution ? " with the solution" : ""}`;
    }
    const how = isSolution
      ? ` with the solution${skipped ? `, and ${skipped} skipped` : ""}`
      : isExact
        ? ", byte for byte"
        : "";
    return `${color.green("✓")} ${name}  ${all} passed${how}`;
  };
  const failures = results.flatMap((result) => [
    buildLines(result, color),
    ...(result.stopped ? [] : result.checks.filter(hasFailed)).map((check) =>
      fullFailure(result, check, color),
    ),
  ]);
  const advice = "If your program is right and the goldens are not, run again with --update.";
  const hasStaleGolden = results.some(({ checks }) =>
    checks.some(({ status, evidence }) => status === "wrong-output" && evidence?.golden),
  );
  return `${paragraphs([...failures, results.map(summary), hasStaleGolden ? [advice] : []]).join("\n")}\n`;
}
