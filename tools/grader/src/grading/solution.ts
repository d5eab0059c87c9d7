import { GraderError, type LoadedFolder } from "@goldleaf/base";
import { folderFrom, readSubmission } from "#intake";
import type { Assignment, Result } from "#model";
import { highestScore } from "#model";
import { cleanSources } from "./repairs/clean-sources.ts";
/** Reads the instructor's solution or starter files in the way that a student's would be read. */
export async function readAsSubmission(folder: LoadedFolder | undefined, assignment: Assignment) {
  if (folder === undefined) return undefined;
  const { tree } = cleanSources(folder.tree, assignment);
  return readSubmission(folderFrom("submission", tree), assignment, []);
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
  if (result.score !== highestScore(result) || result.stopped) throw new InstructorFails(result);
}
