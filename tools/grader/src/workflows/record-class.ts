// `grade class`: grades every submission, and makes the class that is stored from the stream of results.

import { filesOf, MiB } from "@goldleaf/base";
import { BugStudy, ClassEvidence, StrictnessStudy } from "#bugs";
import { digestOfChecks, type PreparedGroup } from "#checks";
import type { Grader } from "#grading";
import type { Submission } from "#model";
import { type ClassStore, type StoredClass, type StoredResult, schemeOf } from "#results";
import { checksThatCannotFail } from "./can-fail.ts";
import { gradeClass, type Progress, pageFeedback } from "./class.ts";
import type { GradedSubmission } from "./grade-submission.ts";

export interface ClassPlan {
  /** The groups, as `prepareClass` gave them. */
  groups: PreparedGroup[];
  /** Where the files are kept as they were graded. */
  store: ClassStore;
  progress?: Progress;
}

export async function recordClass(
  submissions: Submission[],
  { groups, store, progress }: ClassPlan,
  grader: Grader,
): Promise<StoredClass> {
  const { assignment, seed, sandbox } = grader;
  const warnings = await checksThatCannotFail(groups, grader);
  // Staff hear of this at once, so that they need not wait for a class that is graded in vain.
  warnings.forEach(grader.warn);
  const checkDigests = new Map(
    groups.map((one) => [one.group.name, digestOfChecks(one, assignment)]),
  );
  const bugs = new BugStudy(grader);
  const strictness = new StrictnessStudy();

  const byName = new Map<string, StoredResult>();
  const evidence = new ClassEvidence(groups, grader);
  async function record({ result, files, run, failures }: GradedSubmission) {
    byName.set(result.submission, {
      ...result,
      files: files && store.saveFiles(files.graded),
      givenFiles: files && files.given !== files.graded ? store.saveFiles(files.given) : undefined,
      checkDigests,
    });
    await bugs.add(result.submission, run, failures);
    await evidence.add(result, run, failures);
  }
  for await (const graded of gradeClass(submissions, { groups, feedback: pageFeedback }, grader)) {
    await record(graded);
    strictness.add(graded.run);
    progress?.advance();
  }
  await evidence.withdrawNotes(async (names, revised) => {
    const again = submissions.filter(({ name }) => names.includes(name));
    for await (const graded of gradeClass(
      again,
      { groups: revised, feedback: pageFeedback },
      grader,
    ))
      await record(graded);
  });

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
    results,
    ...(await bugs.conclude(results)),
    questions: await evidence.questions(),
    fixedFiles: new Map(),
    starter: new Map(
      [assignment.submission.provide, assignment.starter].flatMap((folder) =>
        [...filesOf(folder?.tree ?? new Map())].filter(([, { length }]) => length <= MiB),
      ),
    ),
  };
}
