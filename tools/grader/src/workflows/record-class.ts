// `grade class`: grades every submission, and makes the class that is stored from the stream of results.

import { filesOf, MiB } from "@goldleaf/base";
import { BugStudy, type EarlierQuestion, StrictnessStudy } from "#bugs";
import { digestOfChecks, type PreparedGroup } from "#checks";
import type { Grader } from "#grading";
import type { Submission } from "#model";
import { type ClassStore, type StoredClass, type StoredResult, schemeOf } from "#results";
import { ClassQuestions } from "./ask-questions.ts";
import { checksThatCannotFail } from "./can-fail.ts";
import { gradeClass, type Progress, pageFeedback } from "./class.ts";

export interface ClassPlan {
  /** The groups, as `prepareClass` gave them. */
  groups: PreparedGroup[];
  /** Where the files are kept as they were graded. */
  store: ClassStore;
  earlierQuestions?: EarlierQuestion[];
  progress?: Progress;
}

export const digestsOf = (groups: PreparedGroup[], { assignment }: Grader) =>
  new Map(groups.map((prepared) => [prepared.group.name, digestOfChecks(prepared, assignment)]));

export async function recordClass(
  submissions: Submission[],
  { groups, store, earlierQuestions = [], progress }: ClassPlan,
  grader: Grader,
): Promise<StoredClass> {
  const { assignment, seed, sandbox } = grader;
  const warnings = await checksThatCannotFail(groups, grader);
  // Staff are warned at once, so that they can stop without waiting for the whole class.
  warnings.forEach(grader.warn);
  const checkDigests = digestsOf(groups, grader);
  const bugs = new BugStudy(grader);
  const strictness = new StrictnessStudy();

  const byName = new Map<string, StoredResult>();
  const questions = new ClassQuestions(groups, earlierQuestions, grader);
  const plan = { groups: questions.groups, feedback: pageFeedback, onGraded: questions.add };
  for await (const { result, files, run, failures } of gradeClass(submissions, plan, grader)) {
    byName.set(result.submission, {
      ...result,
      files: files && store.saveFiles(files.graded),
      givenFiles: files && files.given !== files.graded ? store.saveFiles(files.given) : undefined,
      checkDigests,
    });
    await bugs.add(result.submission, run, failures);
    strictness.add(run);
    progress?.advance();
  }

  const tooStrict = strictness.conclude();
  tooStrict.forEach(grader.warn);
  const results = submissions.map(({ name }) => byName.get(name) as StoredResult);
  return {
    scheme: schemeOf(
      assignment,
      groups.map(({ group }) => group),
    ),
    seed,
    isolation: sandbox.isolation,
    warnings: [...groups.flatMap((group) => group.warnings ?? []), ...warnings, ...tooStrict],
    checkDigests,
    ...(await bugs.conclude(results)),
    ...(await questions.conclude(results)),
    fixedFiles: new Map(),
    starter: new Map(
      [assignment.submission.provide, assignment.starter].flatMap((folder) =>
        [...filesOf(folder?.tree ?? new Map())].filter(([, { length }]) => length <= MiB),
      ),
    ),
  };
}
