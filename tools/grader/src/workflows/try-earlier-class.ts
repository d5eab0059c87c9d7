// `grade new --try DIR`: grades earlier submissions with the new assignment and with the course's own grader.
import { mapSettled, partOf, type Tree } from "@goldleaf/base";
import type { PreparedGroup } from "#checks";
import { findSubmissions } from "#download";
import type { Grader } from "#grading";
import type { OwnGrader } from "#importing";
import { openPath } from "#intake";
import { providedFiles, type Result } from "#model";
import { gradeClass } from "./class.ts";
import { askReferee, type Ruling } from "./referee.ts";

export interface TriedSubmission {
  result: Result;
  ruling?: Ruling;
}

export async function tryEarlierClass(
  path: string,
  own: OwnGrader | undefined,
  groups: PreparedGroup[],
  grader: Grader,
): Promise<TriedSubmission[]> {
  const { assignment, warn, workers } = grader;
  const submissions = await findSubmissions(openPath(path, assignment), {
    assignment,
    roster: new Set(),
    warn,
  });
  // Both graders use the course's tests, and not a student's copies of them.
  const isProvided = (file: string) =>
    assignment.groups.some((group) => providedFiles(assignment, group).has(file));
  const graded: { result: Result; files: Tree }[] = [];
  for await (const { result, files } of gradeClass(submissions, { groups }, grader))
    graded.push({ result, files: partOf(files?.given ?? new Map(), (file) => !isProvided(file)) });
  const order = submissions.map(({ name }) => name);
  graded.sort((a, b) => order.indexOf(a.result.submission) - order.indexOf(b.result.submission));
  return mapSettled(graded, workers, async ({ result, files }) => ({
    result,
    ruling: own && (await askReferee(own, files, grader)),
  }));
}
