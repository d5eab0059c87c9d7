// The steps that every submission takes: load, choose a repair by running the checks, explain, score.

import { BadSubmission, decodeFile, filesOf, type Tree } from "@goldleaf/base";
import { type Program, shellJob, shellLimits } from "#build";
import { troubleOf } from "#checks";
import { type ExplainedFailure, type ExplainRequest, explain } from "#feedback";
import {
  chooseRepair,
  type Form,
  type GradedRun,
  type Grader,
  type GroupToRun,
  hasNeverRun,
  missingFiles,
  type RunFeedback,
  type Runner,
  type RunPlan,
  resultOfRun,
  runChecks,
  stoppedRun,
} from "#grading";
import { submissionDigest } from "#intake";
import { languageOf } from "#languages";
import { type Assignment, blankFilesText, type Note, type Result, type Submission } from "#model";

export interface SubmissionPlan extends Omit<RunPlan, "onGroup"> {
  /** Without it, failures get no evidence and no counterexample. The scores are the same. */
  feedback?: Omit<ExplainRequest, "submitted">;
  /** Called with the result so far after each group, unless a repair could still change it. */
  onGroup?(soFar: Result): void;
  /** May run the graded program further, before its sandboxes are freed. */
  onGraded?(graded: GradedSubmission): Promise<void>;
}

export interface GradedSubmission {
  result: Result;
  /** The files as they came, and after any repair. Absent if the submission could not be read. */
  files?: { given: Tree; graded: Tree };
  submitted?: ExplainRequest["submitted"];
  run: GradedRun;
  failures: ExplainedFailure[];
}

export async function gradeSubmission(
  submission: Submission,
  plan: SubmissionPlan,
  grader: Grader,
): Promise<GradedSubmission> {
  const { assignment, machine } = grader;
  const { name, load, ...origin } = submission;
  machine.signal.throwIfAborted();
  const notes: Note[] = [];
  let given: Tree;
  try {
    given = await load(notes);
  } catch (error) {
    return notGraded(submission, error, plan.groups, assignment, notes);
  }

  const resultOfForm = (
    { tree: files, places }: Form,
    run: GradedRun,
    feedback?: RunFeedback,
  ): Result => ({
    ...resultOfRun(name, assignment, run, feedback),
    ...origin,
    notes,
    missingFiles: missingFiles(assignment, files, run).filter((file) => !places?.has(file.name)),
    language:
      assignment.language ??
      [...files.keys()].map(languageOf).find((language) => language?.howToExit)?.name,
  });
  const programs: Program[] = [];
  const closePrograms = () => Promise.all(programs.map((program) => program.close()));
  const runner: Runner = {
    async run(form, isFinal) {
      if (filesOf(form.tree).size === 0) return emptyRun(plan.groups);
      await closePrograms();
      const program = grader.programOf(form.tree, form);
      programs.push(program);
      const onGroup = (soFar: GradedRun) =>
        plan.onGroup && isFinal(soFar) && plan.onGroup(resultOfForm(form, soFar));
      return runChecks(program, { ...plan, onGroup }, grader);
    },
    async ask({ tree }, line) {
      const program = grader.programOf(tree).withRecipe({ build: undefined });
      const job = shellJob(line, shellLimits(assignment.limits));
      return `${(await program.run(job).finally(() => program.close())).stdout}`;
    },
  };

  try {
    const { run, ...form } = await chooseRepair(given, assignment, runner);
    const { tree: graded, notes: repairs, renamed } = form;
    const submitted = { files: given, graded, renamed, root: notes.find(({ root }) => root)?.root };
    const explanation =
      plan.feedback && (await explain(run, { ...plan.feedback, submitted }, grader));
    const scored = resultOfForm(form, run, explanation);
    const result = {
      ...scored,
      notes: [...notes, ...repairs, ...blankFilesNote(given)],
      handIn: submissionDigest(given),
      neverRan: hasNeverRun(graded, run, assignment) || undefined,
      nothingToGrade: isZeroForWantOfFiles(scored) || undefined,
    };
    const whole = {
      result,
      files: { given, graded },
      submitted,
      run,
      failures: explanation?.failures ?? [],
    };
    await plan.onGraded?.(whole);
    return whole;
  } finally {
    await closePrograms();
  }
}

/** A submission that could not be read scores 0. After any other error it has no score. */
export function notGraded(
  { name, load: _, ...origin }: Submission,
  error: unknown,
  groups: GroupToRun[],
  assignment: Assignment,
  notes: Note[] = [],
): GradedSubmission {
  const isUnreadable = error instanceof BadSubmission;
  const { status, cause } = isUnreadable
    ? ({
        status: "bad-submission",
        cause: { kind: "bad-submission", reason: error.message },
      } as const)
    : troubleOf(error);
  const run = stoppedRun(groups, status, cause);
  const nothingToGrade = isUnreadable || undefined;
  return {
    result: { ...resultOfRun(name, assignment, run), ...origin, notes, nothingToGrade },
    run,
    failures: [],
  };
}

function blankFilesNote(given: Tree): Note[] {
  const files = [...filesOf(given).values()];
  const isBlank =
    files.length > 0 && files.every((bytes) => bytes.length < 1000 && !decodeFile(bytes).trim());
  return isBlank ? [{ text: blankFilesText, needsAttention: true }] : [];
}

function emptyRun(groups: GroupToRun[]): GradedRun {
  const cause = { kind: "empty-submission" } as const;
  return { ...stoppedRun(groups, "build-failed", cause), build: { cause, log: "", graded: false } };
}

const isZeroForWantOfFiles = ({ score, stopped, missingFiles }: Result): boolean =>
  score === 0 &&
  (stopped?.cause.kind === "empty-submission" || missingFiles.some(({ isBlamed }) => isBlamed));
