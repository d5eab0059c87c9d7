// What those who pass every case say about a varied input. Where none of them agrees with the solution,
// the task most likely leaves that input open, and a note on it would not be fair.

import { filesOf, MiB, mapSettled } from "@goldleaf/base";
import type { Program } from "#build";
import { type Explorer, type PreparedGroup, troubleOf } from "#checks";
import { holdsSecrets } from "#disclosure";
import type { ExplainedFailure } from "#feedback";
import type { GradedRun, Grader } from "#grading";
import {
  inputCase,
  keyOfFailure,
  maxQuestions,
  type Question,
  type Result,
  type VariedCase,
} from "#model";
import { passesTheRest } from "./beyond-the-cases.ts";
import { chooseQuestions, type Passer } from "./questions.ts";

/** Fewer than this many say too little. */
const leastPassers = 5;
const maxWitnesses = 24;
const maxHeldBytes = 64 * MiB;

type Explored = PreparedGroup & { explorer: Explorer };

export class ClassEvidence {
  readonly #groups: PreparedGroup[];
  readonly #explored: Explored[];
  readonly #grader: Grader;
  readonly #passers = new Map<string, Program>();
  /** By group, and then by student, the case of the note. */
  readonly #notes = new Map<string, Map<string, VariedCase>>();
  /** By group, the cases of the notes that were taken back. */
  readonly #withdrawn = new Map<string, VariedCase[]>();
  #heldBytes = 0;

  constructor(groups: PreparedGroup[], grader: Grader) {
    this.#groups = groups;
    this.#explored = groups.filter((one): one is Explored => one.explorer !== undefined);
    this.#grader = grader;
    for (const { group, explorer } of this.#explored) {
      this.#notes.set(group.name, new Map());
      explorer.expectClass?.();
    }
  }

  async add(
    result: Result,
    { student, groups }: GradedRun,
    failures: ExplainedFailure[],
  ): Promise<void> {
    if (student === undefined || this.#explored.length === 0) return;
    for (const { group, results } of groups) {
      const failure = failures.find(({ trial }) => trial.group.name === group.name);
      const trial = (failure?.smallest ?? failure)?.trial;
      const varied = trial ? inputCase(trial.testCase) : results[0]?.failedCalls;
      if (varied) this.#notes.get(group.name)?.set(result.submission, varied);
      else this.#notes.get(group.name)?.delete(result.submission);
    }
    if (!passesTheRest(result, this.#grader.assignment.groups)) return;
    for (const { length } of filesOf((await student.program.build()).tree).values())
      this.#heldBytes += length;
    this.#passers.set(
      result.submission,
      student.program.copyWithoutRuns({ withBuilds: this.#heldBytes <= maxHeldBytes }),
    );
  }

  /** Calls `regrade` with those whose note nobody bears out, and with groups that give no such note. */
  async withdrawNotes(
    regrade: (names: string[], groups: PreparedGroup[]) => Promise<void>,
  ): Promise<void> {
    if (this.#passers.size < leastPassers) return;
    const names = new Set<string>();
    const revised = new Map<PreparedGroup, PreparedGroup>();
    try {
      for (const one of this.#explored) {
        const isAgreed = this.#agreementOn(one);
        const withdrawn: VariedCase[] = [];
        await mapSettled(
          [...(this.#notes.get(one.group.name) ?? [])],
          this.#grader.workers,
          async ([name, varied]) => {
            if (await isAgreed(varied)) return;
            names.add(name);
            withdrawn.push(varied);
          },
        );
        this.#withdrawn.set(one.group.name, withdrawn);
        revised.set(one, { ...one, ...one.explorer.withClass(isAgreed) });
      }
      if (names.size > 0)
        await regrade(
          [...names],
          this.#groups.map((one) => revised.get(one) ?? one),
        );
    } finally {
      await this.#close();
    }
  }

  async questions(): Promise<Question[]> {
    const { assignment, workers, warn } = this.#grader;
    const all: Question[] = [];
    for (const one of this.#passers.size > 0 ? this.#explored : []) {
      const hidden = holdsSecrets(one.group, one.checks);
      try {
        const chosen = await chooseQuestions(
          one.explorer,
          this.#passersIn(one),
          this.#withdrawn.get(one.group.name) ?? [],
          workers,
        );
        all.push(
          ...chosen.map((question) => ({
            ...question,
            hidden,
            isValidated: false,
            usualArgs: assignment.args,
          })),
        );
      } catch (error) {
        // The grades are settled, so trouble here costs only the questions.
        const { cause } = troubleOf(error);
        warn(
          `group ${one.group.name}: no questions could be asked${"reason" in cause ? `: ${cause.reason}` : ""}`,
        );
      } finally {
        await this.#close();
      }
    }
    return all.sort((a, b) => b.catches.length - a.catches.length).slice(0, maxQuestions);
  }

  /** In the order of their names, so that it makes no difference who was graded first. */
  #passersIn({ group }: Explored): Passer[] {
    const notes = this.#notes.get(group.name);
    return [...this.#passers]
      .map(([name, program]) => ({ name, program, hasNote: notes?.has(name) === true }))
      .sort((a, b) => a.name.localeCompare(b.name, "en"));
  }

  /** In a large class one or two may agree by chance, so it takes a tenth of the witnesses. */
  #agreementOn(one: Explored): (varied: VariedCase) => Promise<boolean> {
    const witnesses = this.#passersIn(one)
      .sort((a, b) => +a.hasNote - +b.hasNote)
      .slice(0, maxWitnesses);
    const known = new Map<string, Promise<boolean>>();
    async function ask(varied: VariedCase) {
      let lacking = Math.max(1, Math.floor(witnesses.length / 10));
      for (const { program } of witnesses)
        if ((await one.explorer.failedBy(program, [varied])).length === 0 && --lacking === 0)
          return true;
      return false;
    }
    return (varied) => {
      const key = keyOfFailure(varied);
      const isAgreed = known.get(key) ?? ask(varied);
      known.set(key, isAgreed);
      return isAgreed;
    };
  }

  #close(): Promise<unknown> {
    return Promise.all([...this.#passers.values()].map((program) => program.close()));
  }
}
