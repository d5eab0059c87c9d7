import { GraderError } from "../base/errors.ts";
import { folderFrom } from "../intake/listing.ts";
import { submissionOf } from "../intake/submission.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Result } from "../model/report.ts";
import type { Submission } from "../model/submission.ts";
import { cleanSources } from "./repairs/clean-sources.ts";

/** The instructor's answer, which comes in as a student's would. */
export function solutionSubmission(assignment: Assignment): Submission | undefined {
  if (assignment.solution === undefined) return undefined;
  const { tree } = cleanSources(assignment.solution.tree, assignment);
  return submissionOf(folderFrom("solution", tree), assignment);
}

/** The solution or the reference lost a point, so the assignment or the machine is at fault. */
export class InstructorFails extends GraderError {
  readonly result: Result;

  constructor(result: Result) {
    super(`the ${result.submission} does not earn full marks`);
    this.result = result;
  }
}

export function requireFullMarks(result: Result): void {
  if (result.score !== result.maxScore || result.stopped) throw new InstructorFails(result);
}
