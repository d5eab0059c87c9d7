import { printableLine } from "../base/text.ts";
import { failureLines, paragraphs, textLines } from "./evidence-text.ts";
import { type Check, hasFailed, type Result } from "./model.ts";
import { commonCause, counts, labelOf, notesOf, sentence } from "./view.ts";

/** Gradescope's results.json. Every text is marked as plain, or it would be read as HTML. */
export function renderGradescope(result: Result, seconds: number): string {
  const { build, score, groups } = result;
  const problem = build?.message ?? commonCause(result)?.message;
  const output = paragraphs([
    problem ? [printableLine(sentence(problem)), ...textLines(build?.log ?? "")] : [],
    notesOf(result).map(printableLine),
  ]);

  const testOf = (check: Check) => {
    const hint = groups.find(({ name }) => name === check.group)?.hint;
    const lines = [
      [printableLine(sentence(check.message))],
      failureLines(check),
      textLines(hint ?? ""),
    ];
    return {
      name: printableLine(labelOf(check)),
      ...(counts(result, check) && { score: check.score, max_score: check.maxScore }),
      status: hasFailed(check) ? "failed" : "passed",
      visibility: check.hidden ? "after_due_date" : "visible",
      output: hasFailed(check) ? paragraphs(lines).join("\n") : "",
    };
  };
  return JSON.stringify({
    score,
    output: output.join("\n"),
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    stdout_visibility: "hidden",
    execution_time: Math.round(seconds),
    tests: result.checks.filter(({ status }) => status !== "missing-file").map(testOf),
  });
}
