// The words for errors that carry a result: a program of the instructor's that did not pass.
import { ExampleNotTried } from "../grading/audit.ts";
import { InstructorFails } from "../grading/solution.ts";
import type { Result } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { failureLines, indent, textLines } from "./evidence-text.ts";
import { labelOf } from "./shared-text.ts";
import { messageOf } from "./wording/describe-cause.ts";

/** Undefined for any other error. */
export function describeRefusal(error: unknown): string | undefined {
  if (error instanceof ExampleNotTried) {
    const { stopped, checks, build } = error.result;
    const trouble = stopped ?? checks.find(({ status }) => status === "error") ?? {};
    return `${error.message}: ${messageOf(trouble)}\n${build?.log ?? ""}`.trimEnd();
  }
  if (!(error instanceof InstructorFails)) return undefined;
  const advice =
    "The assignment or this machine is at fault, so nothing was graded or written. See `grade verify`.";
  return [...firstFailure(error.result), advice].join("\n");
}

function firstFailure({ submission, stopped, build, checks }: Result): string[] {
  const failures = checks.filter(hasFailed);
  const check = failures.find(({ counts }) => counts) ?? failures[0];
  if (stopped || check === undefined) {
    return [
      `the ${submission} fails: ${messageOf(stopped ?? {})}`,
      ...indent(textLines(build?.log ?? "")),
    ];
  }
  return [
    `the ${submission} fails ${labelOf(check)}: ${messageOf(check)}`,
    ...indent(failureLines(check)),
  ];
}
