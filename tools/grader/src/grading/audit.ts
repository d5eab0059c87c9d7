// `grade audit`: which groups catch each known-wrong example.
import { selectGroups } from "../assignment/select-groups.ts";
import { GraderError } from "../base/errors.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Machine } from "../model/machine.ts";
import type { Report, Result } from "../model/report.ts";
import type { Submission } from "../model/submission.ts";
import { hasFailed, lacksInstrument } from "../model/verdict.ts";
import { isCaughtOnlyByVarying, isVaried } from "./bugs/beyond-the-cases.ts";
import { classStudy } from "./bugs/class-study.ts";
import { gradeSubmissions } from "./grade-submission.ts";
import { prepareGroups, reportOf, withSession } from "./session.ts";
import { elsewhere } from "./try-it/elsewhere.ts";

export interface AuditRequest {
  groupNames: string[];
  seed: string;
  onGraded?(): void;
}

/** An example that is never run would count as caught, whatever the cases are. */
export class ExampleNotTried extends GraderError {
  readonly result: Result;

  constructor(result: Result) {
    super(`the example ${result.submission} could not be tried`);
    this.result = result;
  }
}

/** An example whose fault costs no points, but which one of the notes must show. */
const isForNotes = ({ name }: Submission) => name.startsWith("noted-");

/** `all` are the correct example, and then the wrong ones. */
export function audit(
  assignment: Assignment,
  all: Submission[],
  machine: Machine,
  { groupNames, seed, onGraded }: AuditRequest,
): Promise<Report> {
  const examples = all.filter((example) => !isForNotes(example));
  const notes = all.some(isForNotes)
    ? selectGroups(assignment, groupNames).filter(({ points }) => points === 0)
    : [];
  // A note costs no points, so it can catch nothing. One with `vary` can show which case is lacking.
  const counted = assignment.groups.filter(
    (group) => (group.points > 0 && !group.source.needs.byHand) || isVaried(group),
  );
  const groups =
    groupNames.length > 0 || counted.length === 0 ? selectGroups(assignment, groupNames) : counted;
  const required = { sandbox: false, instruments: true };
  const plan = { groups: [...new Set([...groups, ...notes])], seed, required };
  return withSession(assignment, machine, plan, async (session) => {
    const prepared = await prepareGroups(session, groups);
    const results = await gradeSubmissions(examples, session, { groups: prepared }, onGraded);
    const forNotes = notes.length > 0 ? all.filter((one, at) => at === 0 || isForNotes(one)) : [];
    const notePlan = { groups: await prepareGroups(session, notes) };
    const noted = await gradeSubmissions(forNotes, session, notePlan, onGraded);
    const untried = [...results, ...noted].find(({ checks, submission }) =>
      checks.some(
        ({ status, counts, cause }) =>
          status === "error" ||
          lacksInstrument({ status, counts, cause }) ||
          (status === "build-failed" && submission !== examples[0]?.name),
      ),
    );
    if (untried) throw new ExampleNotTried(untried);

    const missed = examples.filter(
      (_, index) => index > 0 && isCaughtOnlyByVarying(results[index] as Result, groups),
    );
    const { observe, conclude } = classStudy(session);
    await gradeSubmissions(missed, session, {
      groups: prepared.filter(({ group }) => isVaried(group)),
      feedback: { place: elsewhere, investigate: true },
      observe,
    });
    const { suggested } = await conclude(results);
    return { ...reportOf(session, results), noted, suggested };
  });
}

const hasFullMarks = ({ score, maxScore }: Result) => score === maxScore;

/** What an audit shows to be wrong with the assignment. */
export function auditGaps({ results: [correct, ...wrong], noted: [plain, ...noted] = [] }: Report) {
  const isFlagged = ({ checks }: Result) =>
    checks.some((check, at) => hasFailed(check) && plain?.checks[at]?.status === "passed");
  return {
    unnoted: noted.filter((result) => !isFlagged(result)),
    failingCorrect: correct && !hasFullMarks(correct) ? correct : undefined,
    uncaught: wrong.filter(hasFullMarks),
  };
}
