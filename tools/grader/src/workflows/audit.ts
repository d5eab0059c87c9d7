// `grade audit`: which groups catch each known-wrong example.
import { GraderError, mapSettled } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { selectGroups } from "#assignment";
import { BugStudy, isCaughtOnlyByVarying } from "#bugs";
import { explain } from "#feedback";
import { type Grader, prepareGroups, withGrader } from "#grading";
import {
  type Assignment,
  type Group,
  isVaried,
  lacksInstrument,
  type Report,
  type Result,
  type Submission,
} from "#model";
import { gradeClass, type Progress, pageFeedback } from "./class.ts";
import type { GradedSubmission } from "./grade-submission.ts";

export interface AuditRequest {
  groupNames: string[];
  seed: string;
}

/** Thrown if an example could not be run. It would otherwise count as caught, whatever the cases are. */
export class ExampleNotTried extends GraderError {
  readonly result: Result;

  constructor(result: Result) {
    super(`the example ${result.submission} could not be tried`);
    this.result = result;
  }
}

/** An example whose fault costs no points, but which one of the notes must show. */
const isForNotes = ({ name }: Submission) => name.startsWith("noted-");

/** `all` has the correct example first, and then the wrong ones. */
export function audit(
  assignment: Assignment,
  all: Submission[],
  machine: Machine,
  { groupNames, seed }: AuditRequest,
  progress?: Progress,
): Promise<Report> {
  const examples = all.filter((example) => !isForNotes(example));
  const notes = all.some(isForNotes)
    ? selectGroups(assignment, groupNames).filter(({ points }) => points === 0)
    : [];
  // A group worth no points cannot catch an example, but one with `vary` can show which case is
  // missing.
  const counted = assignment.groups.filter(
    (group) => (group.points > 0 && !group.source.needs.byHand) || isVaried(group),
  );
  const groups =
    groupNames.length > 0 || counted.length === 0 ? selectGroups(assignment, groupNames) : counted;
  const required = { sandbox: false, instruments: true };
  const plan = { groups: [...new Set([...groups, ...notes])], seed, required };
  return withGrader(assignment, machine, plan, async (grader) => {
    async function gradeInOrder(submissions: Submission[], some: Group[]) {
      const byName = new Map<string, GradedSubmission>();
      const prepared = await prepareGroups(some, grader);
      for await (const graded of gradeClass(submissions, { groups: prepared }, grader)) {
        byName.set(graded.result.submission, graded);
        progress?.advance();
      }
      return submissions.map(({ name }) => byName.get(name) as GradedSubmission);
    }
    const graded = await gradeInOrder(examples, groups);
    const forNotes =
      notes.length > 0 ? all.filter((entry, at) => at === 0 || isForNotes(entry)) : [];
    const noted = (await gradeInOrder(forNotes, notes)).map(({ result }) => result);
    const results = graded.map(({ result }) => result);
    requireAllTried([...results, ...noted]);

    const missed = graded.slice(1).filter(({ result }) => isCaughtOnlyByVarying(result, groups));
    const suggested = await casesThatCatch(missed, results, grader);
    return { seed, isolation: grader.sandbox.isolation, results, noted, suggested };
  });
}

/** The first result is the correct example's. Its failed build is a gap that the audit reports. */
function requireAllTried(results: Result[]): void {
  const untried = results.find(({ checks, submission }) =>
    checks.some(
      (check) =>
        check.status === "error" ||
        lacksInstrument(check) ||
        (check.status === "build-failed" && submission !== results[0]?.submission),
    ),
  );
  if (untried) throw new ExampleNotTried(untried);
}

/** Shrinks the failures of the examples that only `vary` caught, and suggests cases from them. */
async function casesThatCatch(missed: GradedSubmission[], results: Result[], grader: Grader) {
  const study = new BugStudy(grader);
  await mapSettled(missed, grader.sandbox.workers, async ({ result, run }) => {
    const varied = { ...run, groups: run.groups.filter(({ group }) => isVaried(group)) };
    const { failures } = await explain(varied, pageFeedback, grader).finally(() =>
      run.student?.program.close(),
    );
    await study.add(result.submission, run, failures);
  });
  return (await study.conclude(results)).suggested;
}
