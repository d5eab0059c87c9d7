// Turns the failures that one `vary` group finds in a class into questions for staff. It also keeps the
// notes that students get if staff answer yes.

import { groupBy, mapSettled, once } from "@goldleaf/base";
import { describeNews, distanceOf, distances } from "@goldleaf/inputs";
import type { Program } from "#build";
import { type Candidate, type Explorer, type Miss, ownSource, type PreparedGroup } from "#checks";
import { holdsSecrets } from "#disclosure";
import type { Grader } from "#grading";
import {
  type CaseEvidence,
  forReport,
  isVaried,
  keyOfFailure,
  needsReview,
  type Question,
  type QuestionVerdict,
  type VariedCase,
} from "#model";
import { caseFinder } from "./held-cases.ts";
import { chooseQuestions } from "./questions.ts";

/**
 * A question from an earlier grading into the same folder, which is run again. It has no verdict if
 * staff have not answered it.
 */
export interface EarlierQuestion {
  question: Question;
  verdict?: QuestionVerdict;
}

export interface StudentProgram {
  name: string;
  program: Program;
  passesTheRest: boolean;
}

/** A question, and how each student fails it. `misses` includes students who also fail a given case. */
export interface AskedQuestion {
  question: Question;
  misses: Map<string, Miss>;
  isAccepted: boolean;
}

interface Swept {
  /** The keys of the cases that were tried. Shrinking may arrive at the same case again. */
  tried: Set<string>;
  failed: Set<VariedCase>;
  hasNote: boolean;
}

/**
 * How many inputs are sampled to see whether a program works beyond the cases that it hard-codes. They
 * are spread evenly, because a lookup table's default is often right for the smallest inputs.
 */
const maxEvidence = 60;

export class QuestionStudy {
  readonly prepared: PreparedGroup;
  /**
   * A question whose input keeps to the learned rules, but which staff did not call legal. It turns
   * review on even if the group says `review: false`.
   */
  readonly refutation?: Question;
  /** Whether staff review every finding of this group before students see it. */
  readonly isReviewed: boolean;
  readonly #explorer: Explorer;
  readonly #grader: Grader;
  readonly #earlier: () => Promise<(Candidate & EarlierQuestion)[]>;
  readonly #findCases: () => ReturnType<typeof caseFinder>;
  readonly #swept = new Map<string, Swept>();
  readonly #keys = new WeakMap<VariedCase, string>();
  readonly #keyOf = (varied: VariedCase): string => {
    const key = this.#keys.get(varied) ?? keyOfFailure(varied);
    this.#keys.set(varied, key);
    return key;
  };

  constructor(prepared: PreparedGroup, explorer: Explorer, own: EarlierQuestion[], grader: Grader) {
    const { solution, starter } = grader.assignment;
    this.prepared = prepared;
    this.#explorer = explorer;
    this.#grader = grader;
    const { group } = prepared;
    this.refutation = own.find(
      ({ question, verdict }) => question.keepsToRules && verdict && verdict !== "legal",
    )?.question;
    this.isReviewed =
      needsReview(group, grader.assignment) ||
      (group.source.keys.review === false && this.refutation !== undefined);
    this.#earlier = once(async () => {
      const cases = await Promise.all(own.map(({ question }) => explorer.caseOf(question)));
      return own.flatMap((item, at) => {
        const varied = cases[at];
        return varied ? { ...item, varied, news: item.question.news ?? [] } : [];
      });
    });
    this.#findCases = once(() =>
      caseFinder(
        explorer.given,
        [solution, starter].flatMap((folder) => folder?.tree ?? []),
      ),
    );
  }

  /**
   * Tries the new inputs on a program that passes every case. `hasNote` says that the program has already
   * failed the group's own check.
   */
  async sweep(name: string, program: Program, hasNote: boolean): Promise<CaseEvidence | undefined> {
    const { assignment } = this.#grader;
    const held = await (await this.#findCases())(ownSource(program, assignment));
    const candidates = await this.#explorer.candidates();
    const near = (held.length > 0 ? candidates : [])
      .filter(({ news }) => distanceOf(news) < distances.negative)
      .filter((_, at, { length }) => at % Math.ceil(length / maxEvidence) === 0);
    const wanted = candidates.filter(
      (candidate) => this.isReviewed || !candidate.isInCheck || near.includes(candidate),
    );
    const tried = [...(await this.#earlier()), ...wanted].map(({ varied }) => varied);
    const failed = new Set(tried.length > 0 ? await this.#explorer.failedBy(program, tried) : []);
    this.#swept.set(name, { tried: new Set(tried.map(this.#keyOf)), failed, hasNote });
    const evidence = near.map(({ varied, news }) => ({
      key: keyOfFailure(varied),
      news,
      differs: failed.has(varied),
    }));
    return evidence.some(({ differs }) => differs)
      ? { given: this.#explorer.given.cases.length, held, tried: evidence }
      : undefined;
  }

  /** The earlier questions and up to `room` new ones, each run on all the students. */
  async conclude(students: StudentProgram[], room: number): Promise<AskedQuestion[]> {
    const earlier = await this.#earlier();
    const withVerdict = (verdict: EarlierQuestion["verdict"]) =>
      earlier.filter((item) => item.verdict === verdict);
    const covering = earlier.filter(({ verdict }) => verdict !== "illegal");
    const uncovered = students.flatMap(({ name, program }) => {
      const { failed, hasNote } = this.#swept.get(name) ?? {};
      return failed && !hasNote && !covering.some(({ varied }) => failed.has(varied))
        ? { program, failed }
        : [];
    });
    const known = {
      accepted: withVerdict("legal").flatMap(({ news }) => news),
      refused: withVerdict("illegal").map(({ varied, news }) => ({
        key: keyOfFailure(varied),
        news,
      })),
      open: withVerdict(undefined).map(({ news }) => news),
    };
    const fresh = await chooseQuestions(this.#explorer, uncovered, known, room);
    const asked: (Candidate & Partial<EarlierQuestion>)[] = [
      ...new Map([...fresh, ...earlier].map((item) => [keyOfFailure(item.varied), item])).values(),
    ];
    const misses = await mapSettled(students, this.#grader.workers, (student) =>
      this.#missesOf(student, asked),
    );
    return asked.map((candidate) => {
      const failing = students.flatMap((student, row) => {
        const miss = misses[row]?.get(candidate.varied);
        return miss ? { ...student, miss } : [];
      });
      return {
        question: this.#questionOf(
          candidate,
          failing.filter(({ passesTheRest }) => passesTheRest),
        ),
        misses: new Map(failing.map(({ name, miss }) => [name, miss])),
        isAccepted: candidate.verdict === "legal",
      };
    });
  }

  async #missesOf(
    { name, program }: StudentProgram,
    asked: Candidate[],
  ): Promise<Map<VariedCase, Miss>> {
    const { tried, failed } = this.#swept.get(name) ?? {};
    // A sweep stops early after several hangs. So a program counts as passing the inputs of its sweep
    // only if it failed none of them.
    const unclear = asked
      .map(({ varied }) => varied)
      .filter((varied) => !tried?.has(this.#keyOf(varied)) || failed?.size);
    const misses = new Map<VariedCase, Miss>();
    try {
      for (const varied of unclear) {
        const miss = await this.#explorer.missOf(program, varied);
        if (miss) misses.set(varied, miss);
      }
      return misses;
    } finally {
      await program.close();
    }
  }

  #questionOf(
    { varied, news, isInCheck, question: earlier }: Candidate & Partial<EarlierQuestion>,
    failing: { name: string; miss: Miss }[],
  ): Question {
    const { group, checks } = this.prepared;
    const number =
      this.#grader.assignment.groups.filter(isVaried).findIndex(({ name }) => name === group.name) +
      1;
    const { solution, script } = this.#explorer.describe(varied);
    const students = [...groupBy(failing, ({ miss }) => miss.answer)]
      .map(([text, alike]) => ({ text, submissions: alike.map(({ name }) => name) }))
      .sort((a, b) => b.submissions.length - a.submissions.length);
    return {
      failure: forReport(varied),
      hidden: holdsSecrets(group, checks),
      isValidated: false,
      usualArgs: this.#grader.assignment.args,
      catches: failing.map(({ name }) => name),
      why: earlier?.why ?? describeNews(news),
      group: group.name,
      groupNumber: earlier ? earlier.groupNumber : number > 1 ? number : undefined,
      keepsToRules: earlier ? earlier.keepsToRules : isInCheck,
      news,
      script,
      answers: { solution, students },
    };
  }
}
