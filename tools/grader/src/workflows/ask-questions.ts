// Collects the failures that `vary` finds in a class, which staff review before students see them. It
// keeps the students' programs until all are graded, chooses the questions, and prepares the notes that
// a yes will give.

import { filesOf, MiB, mapSettled } from "@goldleaf/base";
import {
  type AskedQuestion,
  type EarlierQuestion,
  passesTheRest,
  QuestionStudy,
  type StudentProgram,
} from "#bugs";
import { CaseRunner, type Explorer, type PreparedGroup, resultOf, troubleOf } from "#checks";
import { holdsSecrets } from "#disclosure";
import { type ExplainRequest, explain } from "#feedback";
import { type Grader, resultOfRun } from "#grading";
import { type CaseEvidence, type Check, hasFailed, maxQuestions, type Question } from "#model";
import { describeRefutation } from "#report";
import { keyOfNotes, type StoredResult } from "#results";
import { pageFeedback } from "./class.ts";
import type { GradedSubmission } from "./grade-submission.ts";

interface HeldStudent extends StudentProgram {
  submitted: ExplainRequest["submitted"];
  evidence?: CaseEvidence;
}

/**
 * The most bytes of built programs to keep in memory. Other programs are rebuilt, or read from the
 * cache.
 */
const maxHeldBytes = 64 * MiB;

export class ClassQuestions {
  /** The groups to grade with. A group that needs staff's review gives students no note by itself. */
  readonly groups: PreparedGroup[];
  readonly #studies: QuestionStudy[];
  /**
   * The questions of groups that are not graded now. Their answers must still apply when those groups
   * are graded again.
   */
  readonly #ofOtherGroups: Question[];
  readonly #openBefore: number;
  readonly #grader: Grader;
  readonly #students = new Map<string, HeldStudent>();
  #heldBytes = 0;

  constructor(groups: PreparedGroup[], earlier: EarlierQuestion[], grader: Grader) {
    const explored = groups.filter(({ explorer }) => explorer);
    // The first release's questions name no group. One that was made from hidden cases must stay hidden.
    const groupOf = ({ question }: EarlierQuestion) =>
      explored.find(({ group, checks }) =>
        question.group === undefined
          ? question.hidden === holdsSecrets(group, checks) &&
            (question.failure.kind === "calls") === (group.source.borrowedTests !== undefined)
          : question.group === group.name,
      );
    this.#studies = explored.map((prepared) => {
      const own = earlier.filter((item) => groupOf(item) === prepared);
      return new QuestionStudy(prepared, prepared.explorer as Explorer, own, grader);
    });
    this.groups = groups.map((prepared) =>
      this.#studies.find((study) => study.prepared === prepared)?.isReviewed
        ? silenced(prepared)
        : prepared,
    );
    this.#ofOtherGroups = earlier.flatMap((item) =>
      item.verdict && !groupOf(item) ? { ...item.question, catches: [], answers: undefined } : [],
    );
    for (const { prepared, refutation, isReviewed } of this.#studies)
      if (refutation && isReviewed && prepared.group.source.keys.review === false)
        grader.warn(describeRefutation(prepared.group.name, refutation));
    this.#openBefore = earlier.filter(({ verdict }) => verdict === undefined).length;
    this.#grader = grader;
  }

  /** Call this while the program's sandbox is still open. */
  readonly add = async ({ result, run, submitted }: GradedSubmission): Promise<void> => {
    const program = run.student?.program;
    if (program === undefined || run.stopped || this.#studies.length === 0) return;
    const name = result.submission;
    const passes = passesTheRest(result, this.#grader.assignment.groups);
    let evidence: CaseEvidence | undefined;
    for (const study of passes ? this.#studies : []) {
      const hasNote = result.checks.some(
        (check) => check.group === study.prepared.group.name && hasFailed(check),
      );
      const found = await this.#orWarn(study, study.sweep(name, program, hasNote));
      evidence ??= found;
    }
    for (const { length } of filesOf((await program.build()).tree).values())
      this.#heldBytes += length;
    const copy = program.copyWithoutRuns({ withBuilds: this.#heldBytes <= maxHeldBytes });
    this.#students.set(name, { name, program: copy, passesTheRest: passes, submitted, evidence });
  };

  /** The questions, and the same results with what staff's answers will need. */
  async conclude(
    results: StoredResult[],
  ): Promise<{ questions: Question[]; results: StoredResult[] }> {
    // The students take the order of the results, so it makes no difference who was graded first.
    const students = results.flatMap(({ submission }) => this.#students.get(submission) ?? []);
    const room = maxQuestions - this.#openBefore;
    const findings: (AskedQuestion & { prepared: PreparedGroup })[] = [];
    for (const study of this.#studies)
      for (const finding of (await this.#orWarn(study, study.conclude(students, room))) ?? [])
        findings.push({ ...finding, prepared: study.prepared });

    const withNotes = await mapSettled(results, this.#grader.workers, async (result) => {
      const student = this.#students.get(result.submission);
      if (student === undefined) return result;
      const own = findings.filter(({ misses }) => misses.has(student.name));
      const heldNotes: StoredResult["heldNotes"] = [];
      for (const finding of own) {
        const check = await this.#noteOn(finding, student, finding === own[0]);
        heldNotes.push({ question: keyOfNotes(finding.question), check });
      }
      await student.program.close();
      return {
        ...result,
        heldNotes: own.length > 0 ? heldNotes : undefined,
        caseEvidence: student.evidence,
      };
    });
    return {
      questions: [...findings.map(({ question }) => question), ...this.#ofOtherGroups],
      results: withNotes,
    };
  }

  async #noteOn(
    {
      prepared: { group, checks },
      misses,
      isAccepted,
    }: AskedQuestion & { prepared: PreparedGroup },
    { name, program, submitted }: HeldStudent,
    isFirst: boolean,
  ): Promise<Check> {
    const grader = this.#grader;
    const result = {
      ...(misses.get(name) as NonNullable<ReturnType<typeof misses.get>>).result,
      visibility: checks[0]?.visibility,
    };
    const run = {
      student: { program, cases: new CaseRunner(program, grader), workers: 1 },
      groups: [{ group, results: [result] }],
    };
    // Most notes are never shown, so the slow search for the faulty line is made only where it helps
    // most.
    const investigate = isAccepted || (isFirst && result.status === "crashed");
    const feedback = await explain(run, { ...pageFeedback, investigate, submitted }, grader);
    const [check] = resultOfRun(name, grader.assignment, run, feedback).checks as [Check];
    const counterexample =
      check.counterexample ?? (check.evidence && { ...check.evidence, cause: check.cause });
    const cause = result.trial
      ? ({ kind: "differs", cause: check.cause, isAllowed: true } as const)
      : check.cause;
    return { ...check, cause, counterexample, evidence: undefined };
  }

  /** The scores are already final, so an error here only loses the questions. */
  #orWarn<T>({ prepared }: QuestionStudy, work: Promise<T>): Promise<T | undefined> {
    return work.catch((error) => {
      const { cause } = troubleOf(error);
      const reason = "reason" in cause ? `: ${cause.reason}` : "";
      return void this.#grader.warn(
        `group ${prepared.group.name}: some questions may be missing${reason}`,
      );
    });
  }
}

const silenced = (prepared: PreparedGroup): PreparedGroup => ({
  ...prepared,
  run: async () =>
    prepared.checks.map((check) => ({
      ...resultOf(check.name, "passed"),
      ...check,
      isSilent: true,
    })),
});
