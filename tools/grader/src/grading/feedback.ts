// Adds evidence and counterexamples to checks that are already scored. Nothing here changes a score.
import { reasonOf } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import type { InputDomain } from "../checks/input-domain.ts";
import type { GradedProgram, PreparedGroup } from "../checks/kind.ts";
import { ownSource } from "../checks/own-source.ts";
import { findSmallestFailure, type SmallestFailure } from "../checks/smallest-failure.ts";
import type { Check, Counterexample, Evidence } from "../model/report.ts";
import type { Trial } from "../model/verdict.ts";
import { evidenceOf, excerpt } from "./evidence.ts";
import { type Findings, firstLook, secondLook } from "./second-look.ts";
import type { Session } from "./session.ts";
import { findSuspects } from "./suspects/find-suspects.ts";
import { repeatRun, type Setting } from "./try-it/command.ts";

export interface Failure {
  check: Check;
  trial: Trial;
  domain?: InputDomain;
}

/** A group's later failures keep only their cause, which bounds the size of a class's report. */
const evidencePerGroup = 10;
const maxExplanation = 12_000;

/** Gives the failures of one program their feedback, a step at a time. */
export class Investigation {
  /** The runs behind the counterexamples, by their checks. */
  readonly smallest = new Map<Check, SmallestFailure>();
  readonly #student: GradedProgram;
  readonly #session: Session;
  readonly #setting: Setting;

  constructor(student: GradedProgram, session: Session, setting: Setting) {
    this.#student = student;
    this.#session = session;
    this.#setting = setting;
  }

  /** What the runs themselves show. It runs nothing. With `isComplete`, no failure goes without. */
  addEvidence(failures: Failure[], isComplete: boolean): void {
    const own = ownSource(this.#student.program, this.#session.assignment);
    for (const inGroup of groupBy(failures, ({ check }) => check.group).values()) {
      const firsts = firstOfEachStatus(inGroup);
      for (const [index, failure] of inGroup.entries()) {
        const { check, trial } = failure;
        const found = firstLook(trial, own);
        if (check.cause === trial.verdict.cause) check.cause = found.cause;
        const isFirst = firsts.includes(failure);
        if (isComplete || index < evidencePerGroup || isFirst)
          check.evidence = this.#evidence(trial, found, isFirst);
      }
    }
  }

  /** Looks for the faulty line and the smallest input, which takes more runs. */
  async investigate(failures: Failure[], groups: PreparedGroup[]): Promise<void> {
    const { assignment, reference } = this.#session;
    const shrinks = ({ domain }: Failure) =>
      domain !== undefined &&
      reference !== undefined &&
      (assignment.shrink || domain.alwaysShrinks);
    // A visible failure is preferred, because what is shrunk from a hidden case has to stay hidden.
    const visibleFirst = failures.filter(shrinks).sort((a, b) => +a.check.hidden - +b.check.hidden);
    const always = failures.filter(({ domain }) => domain?.alwaysShrinks);
    const toShrink = new Set([...firstOfEachStatus(visibleFirst), ...always]);

    for (const inGroup of groupBy(failures, ({ check }) => check.group).values()) {
      for (const failure of firstOfEachStatus(inGroup)) {
        // Where a smaller input will be shown, this run is worth a closer look only if it crashed.
        const { check, trial } = failure;
        const isShown =
          !shrinks(failure) && (check.status !== "wrong-output" || !trial.verdict.diff);
        if (check.status === "crashed" || (isShown && trial.testCase.stored))
          await this.#attempt(this.#lookAgain(failure));
      }
    }
    for (const failure of failures) {
      const { check, trial } = failure;
      if (toShrink.has(failure)) check.counterexample = await this.#attempt(this.#shrunk(failure));
      else if (!shrinks(failure) && !trial.testCase.stored)
        check.counterexample = await this.#attempt(this.#counterexample(trial));
    }
    await this.#attempt(this.#addSuspects(failures, groups));
  }

  async #lookAgain({ check, trial }: Failure): Promise<void> {
    const found = await secondLook(trial, this.#student, this.#session);
    check.evidence = this.#evidence(trial, found, true);
    if (trial.testCase.stored) check.cause = found.cause;
    else if (check.cause?.kind === "on-input" && found.cause)
      check.cause = { ...check.cause, cause: found.cause };
  }

  async #shrunk({ check, trial, domain }: Failure): Promise<Counterexample | undefined> {
    const found = await findSmallestFailure(
      trial,
      this.#student,
      domain as InputDomain,
      this.#session,
    );
    if (found === undefined) return undefined;
    this.smallest.set(check, found);
    const { cause, ...rest } = await this.#counterexample(found.trial);
    return { ...rest, cause: cause && (domain?.qualify?.(cause) ?? cause), shrunk: found.shrunk };
  }

  async #counterexample(trial: Trial): Promise<Counterexample> {
    const found = await secondLook(trial, this.#student, this.#session);
    const explanation = await explanationOf(trial, this.#session);
    return { ...this.#evidence(trial, found, true), cause: found.cause, explanation };
  }

  /** One failure gets suspect lines: a visible one if there is any, and best one that was shrunk. */
  async #addSuspects(failures: Failure[], groups: PreparedGroup[]): Promise<void> {
    const isShrunk = ({ check }: Failure) => this.smallest.has(check);
    const [wrong] = failures
      .filter(({ check }) => check.status === "wrong-output" && check.evidence)
      .sort((a, b) => +a.check.hidden - +b.check.hidden || +isShrunk(b) - +isShrunk(a));
    if (wrong === undefined) return;
    const { trial, nearMisses = [] } = this.smallest.get(wrong.check) ?? { trial: wrong.trial };
    wrong.check.suspects = await findSuspects(
      trial,
      nearMisses,
      groups,
      this.#student,
      this.#session,
    );
  }

  /** Only a `isMain` failure may add a large download to the page. */
  #evidence(trial: Trial, { fault, printed }: Findings, isMain: boolean): Evidence {
    const { assignment, instruments } = this.#session;
    const outcome = { ...trial.outcome, stdout: printed ?? trial.outcome.stdout };
    const repeat = repeatRun(
      trial,
      this.#setting,
      instruments.get(trial.failedBy ?? "")?.instrument.tryIt,
    );
    const isLight = (repeat.downloads ?? []).every(({ bytes }) => bytes.length <= maxSideDownload);
    return {
      ...evidenceOf({ ...trial, outcome }, assignment.groups),
      fault,
      ...((isMain || isLight) && repeat),
    };
  }

  /** Trouble here costs some feedback, but no grade. */
  #attempt<T>(work: Promise<T>): Promise<T | undefined> {
    const { machine } = this.#session;
    return work.catch((error) => {
      machine.signal.throwIfAborted();
      return void machine.warn(`some feedback is missing: ${reasonOf(error)}`);
    });
  }
}

const maxSideDownload = 100_000;

const firstOfEachStatus = (failures: Failure[]): Failure[] =>
  [...groupBy(failures, ({ check }) => check.status).values()].map(([first]) => first as Failure);

/** What the assignment's `explain` command prints for the trial's input. */
async function explanationOf({ testCase, group }: Trial, { assignment, instructor }: Session) {
  if (assignment.explain === undefined) return undefined;
  const outcome = await instructor.runOn(assignment.explain, testCase.input, group);
  return outcome.exitCode === 0 ? excerpt(outcome.stdout, maxExplanation) : undefined;
}
