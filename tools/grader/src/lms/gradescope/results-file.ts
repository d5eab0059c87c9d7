import { printableLine } from "@goldleaf/base";
import { type Check, hasFailed, type Result } from "#model";
import {
  adviceOf,
  adviceOnCheck,
  checkForStudent,
  failureLines,
  headingOf,
  labelOf,
  notesOf,
  paragraphs,
  studentView,
  textLines,
} from "#report";

/** Gradescope's results.json. Every text is marked as plain, or it would be read as HTML. */
export function renderGradescope(result: Result, seconds: number, forStaff: string[] = []): string {
  // Gradescope itself holds back the hidden tests, and the total, until the due date, or the
  // late due date if there is one.
  const now = studentView(result, false);
  const problem = now.build ?? now.stopped;
  const output = paragraphs([
    problem ? [printableLine(headingOf(problem)), ...textLines(now.build?.log ?? "")] : [],
    textLines(problem ? adviceOf(problem, now) : ""),
    notesOf(now).map(printableLine),
  ]);
  return JSON.stringify({
    score: result.score,
    output: output.join("\n"),
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    stdout_visibility: "hidden",
    extra_data: forStaff.length > 0 ? { attention: forStaff } : undefined,
    execution_time: Math.round(seconds),
    tests: result.checks
      .filter(({ status }) => status !== "skipped")
      .map((check) => testOf(checkForStudent(check, check.hidden), result)),
  });
}

function testOf(check: Check, result: Result) {
  const { groups } = result;
  const advice = hasFailed(check) ? adviceOnCheck(check, result) : "";
  const hint = hasFailed(check) ? groups.find(({ name }) => name === check.group)?.hint : undefined;
  const lines = [
    textLines(headingOf(check)),
    failureLines(check, undefined, advice),
    textLines(hint ?? ""),
  ];
  return {
    name: printableLine(labelOf(check)),
    ...(check.counts && { score: check.score, max_score: check.maxScore }),
    status: hasFailed(check) ? "failed" : "passed",
    visibility: check.visibility ?? (check.hidden ? "after_due_date" : "visible"),
    output: paragraphs(lines).join("\n"),
  };
}
