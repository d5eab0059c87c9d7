import { printableLine } from "../base/text.ts";
import type { Check, Result } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { failureLines, paragraphs, textLines } from "./evidence-text.ts";
import { labelOf, notesOf } from "./shared-text.ts";
import { type StudentView, studentView } from "./student-view.ts";
import { headingOf } from "./wording/describe-cause.ts";

/** Gradescope's results.json. Every text is marked as plain, or it would be read as HTML. */
export function renderGradescope(result: Result, seconds: number): string {
  // Gradescope itself holds back the hidden tests, and the total, until the due date, or the
  // late due date if there is one.
  const [now, released] = [studentView(result, false), studentView(result, true)];
  const problem = now.build ?? now.stopped;
  const output = paragraphs([
    problem ? [printableLine(headingOf(problem)), ...textLines(now.build?.log ?? "")] : [],
    notesOf(now).map(printableLine),
  ]);
  return JSON.stringify({
    score: released.score,
    output: output.join("\n"),
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    stdout_visibility: "hidden",
    execution_time: Math.round(seconds),
    tests: released.checks
      .filter(({ status }) => status !== "skipped")
      .map((check) => testOf(check, released)),
  });
}

function testOf(check: Check, { groups }: StudentView) {
  const hint = hasFailed(check) ? groups.find(({ name }) => name === check.group)?.hint : undefined;
  const lines = [textLines(headingOf(check)), failureLines(check), textLines(hint ?? "")];
  return {
    name: printableLine(labelOf(check)),
    ...(check.counts && { score: check.score, max_score: check.maxScore }),
    status: hasFailed(check) ? "failed" : "passed",
    visibility: check.visibility ?? (check.hidden ? "after_due_date" : "visible"),
    output: paragraphs(lines).join("\n"),
  };
}
