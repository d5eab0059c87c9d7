import { digest } from "../base/digest.ts";
import { BadSubmission } from "../base/errors.ts";
import { mapSettled } from "../base/map-settled.ts";
import { compareNames } from "../base/text.ts";
import { filesOf } from "../base/tree.ts";
import type { Program } from "../build/program.ts";
import { troubleOf } from "../checks/results.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/files.ts";
import type { Result } from "../model/report.ts";
import type { Note, Submission } from "../model/submission.ts";
import {
  type Graded,
  type GradingPlan,
  gradeProgram,
  type OfSubmission,
  stoppedBy,
} from "./grade-program.ts";
import { missingFiles } from "./missing-files.ts";
import { gradeWithRepairs, mayBeRepaired } from "./repairs/grade-with-repairs.ts";
import type { Session } from "./session.ts";
import type { StudentPrograms } from "./student-programs.ts";
import { repairSteps } from "./try-it/repairs.ts";

/** Many submissions run side by side. A few spread their own cases over the spare workers. */
export function gradeSubmissions(
  submissions: Submission[],
  session: Session,
  plan: GradingPlan,
  onGraded = () => {},
): Promise<Result[]> {
  const { workers } = (session.students as StudentPrograms).sandbox;
  const each = Math.ceil(workers / submissions.length);
  return mapSettled(submissions, workers, (submission) =>
    gradeSubmission(submission, session, plan, each).finally(onGraded),
  );
}

async function gradeSubmission(
  { name, load, ...origin }: Submission,
  session: Session,
  plan: GradingPlan,
  workers: number,
): Promise<Result> {
  const { assignment, machine } = session;
  machine.signal.throwIfAborted();
  const notes: Note[] = [];
  const result = (graded: Graded) => ({ ...resultFor(assignment, name, graded), ...origin, notes });
  const inTrouble = (error: unknown) => {
    const { status, cause } = troubleOf(error);
    return stoppedBy(plan.groups, status, cause);
  };
  try {
    const files = await load(notes);
    const handIn = { files, root: notes.find(({ root }) => root)?.root };
    const onGroup =
      plan.onGroup && !mayBeRepaired(files, assignment)
        ? (soFar: Graded) =>
            plan.onGroup?.({
              ...result(soFar),
              missingFiles: missingFiles(assignment, files, soFar),
            })
        : undefined;
    const grade = (tree: Tree) => {
      const own = { handIn, repairs: repairSteps(files, tree), onGroup };
      return gradeFiles(tree, own, session, plan, workers).catch(inTrouble);
    };
    plan.onLoaded?.(name, origin, files);
    const { tree, graded, ...more } = await gradeWithRepairs(files, assignment, grade);
    notes.push(...more.notes);
    if (graded.behaviour) await plan.observe?.(name, graded.behaviour);
    const missing = missingFiles(assignment, tree, graded);
    const isAbsent =
      graded.stopped?.cause.kind === "empty-submission" || missing.some(({ isBlamed }) => isBlamed);
    return {
      ...result(graded),
      missingFiles: missing,
      handIn: digest([...filesOf(files)].sort(([a], [b]) => compareNames(a, b))).slice(0, 8),
      nothingToGrade: (isAbsent && graded.score === 0) || undefined,
    };
  } catch (error) {
    if (error instanceof BadSubmission) {
      const cause = { kind: "bad-submission", reason: error.message } as const;
      return { ...result(stoppedBy(plan.groups, "bad-submission", cause)), nothingToGrade: true };
    }
    return result(inTrouble(error));
  }
}

async function gradeFiles(
  tree: Tree,
  own: OfSubmission,
  session: Session,
  plan: GradingPlan,
  workers: number,
) {
  if (filesOf(tree).size === 0) {
    const cause = { kind: "empty-submission" } as const;
    const build = { cause, log: "", graded: false };
    return { ...stoppedBy(plan.groups, "build-failed", cause), build };
  }
  const program = (session.students as StudentPrograms).programOf(tree);
  return gradeProgram(program, session, plan, workers, own).finally(() => program.close());
}

/** For the solution and the reference, which are programs already. */
export async function gradeOwnProgram(
  name: "solution" | "reference",
  program: Program,
  session: Session,
  plan: GradingPlan,
): Promise<Result> {
  const graded = await gradeProgram(program, session, plan, session.workers);
  await program.close();
  return resultFor(session.assignment, name, graded);
}

const resultFor = (
  { name, title }: Assignment,
  submission: string,
  { behaviour: _, ...graded }: Graded,
): Result => ({
  assignment: name,
  title,
  submission,
  notes: [],
  missingFiles: [],
  ...graded,
});
