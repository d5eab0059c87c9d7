// Describes the errors that carry a result, which are thrown when one of the instructor's programs did
// not pass.

import { InstructorFails } from "#grading";
import { hasFailed, type Result } from "#model";
import { failureLines, indent, labelOf, messageOf, textLines } from "#report";
import { ExampleNotTried } from "#workflows";

/** Undefined for any other error. */
export function describeRefusal(error: unknown): string | undefined {
  if (error instanceof ExampleNotTried) {
    const { stopped, checks, build } = error.result;
    const trouble = stopped ?? checks.find(({ status }) => status === "error") ?? {};
    return `${error.message}: ${messageOf(trouble)}\n${build?.log ?? ""}`.trimEnd();
  }
  if (!(error instanceof InstructorFails)) return undefined;
  const advice =
    "The assignment or this machine is at fault, so nothing was graded or written. See `grade verify`.\nIf a library is missing, list it in requirements.txt, package.json or `packages`.\n`grade doctor ASSIGNMENT` checks this machine.";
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
