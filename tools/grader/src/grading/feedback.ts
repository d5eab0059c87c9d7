// Adds evidence and counterexamples to checks that are already scored. Nothing here changes a score.
import { reasonOf } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import type { InputDomain } from "../checks/input-domain.ts";
import type { GradedProgram, PreparedGroup } from "../checks/kind.ts";
import { findSmallestFailure, type SmallestFailure } from "../checks/smallest-failure.ts";
import type { Check, Counterexample, Evidence } from "../model/report.ts";
import type { Trial } from "../model/verdict.ts";
import { evidenceOf, excerpt } from "./evidence.ts";
import type { Session } from "./session.ts";
import { findSuspects } from "./suspects/find-suspects.ts";
import { type PlaceInput, tryItCommand } from "./try-it.ts";

export interface FeedbackPlan {
  placeInput: PlaceInput;
  /** Also look for the faulty line and the smallest input, which takes more runs. */
  investigate: boolean;
}

export interface Failure {
  check: Check;
  trial: Trial;
  domain?: InputDomain;
}

/** A group's later failures keep only their cause, which bounds the size of a class's report. */
const evidencePerGroup = 10;
const maxExplanation = 12_000;

/** Returns the runs behind the counterexamples, by their checks. */
export async function addFeedback(
  failures: Failure[],
  student: GradedProgram,
  session: Session,
  plan: FeedbackPlan & { buildFailed: boolean; groups: PreparedGroup[] },
): Promise<Map<Check, SmallestFailure>> {
  const { assignment, reference, machine, instruments } = session;

  const evidence = (trial: Trial): Evidence => {
    const watcher = instruments.get(trial.failedBy ?? "")?.instrument.tryIt;
    const steps = {
      env: assignment.env,
      run: [...(watcher?.run(!trial.group.allowsLeaks) ?? []), ...student.program.recipe.run],
      build: student.program.recipe.build?.argv.at(-1),
      rebuild: watcher?.build,
    };
    return {
      ...evidenceOf(trial, assignment.groups),
      command: tryItCommand(trial, { ...steps, ...plan }),
    };
  };
  const counterexample = async (trial: Trial): Promise<Counterexample> => ({
    ...evidence(trial),
    fault: await student.cases.locate(trial),
    cause: trial.verdict.cause,
    explanation: await explanationOf(trial, session),
  });
  /** Trouble here costs some feedback, but no grade. */
  const orNothing = <T>(work: Promise<T>) =>
    work.catch((error) => {
      machine.signal.throwIfAborted();
      return void machine.warn(`some feedback is missing: ${reasonOf(error)}`);
    });

  for (const inGroup of groupBy(failures, ({ check }) => check.group).values()) {
    const firsts = firstOfEachStatus(inGroup);
    for (const [index, failure] of inGroup.entries()) {
      const { check, trial } = failure;
      const isFirst = firsts.includes(failure);
      if (plan.investigate && index >= evidencePerGroup && !isFirst) continue;
      check.evidence = evidence(trial);
      if (!plan.investigate || !isFirst || check.status !== "crashed") continue;
      const fault = await orNothing(student.cases.locate(trial));
      check.evidence.fault = fault;
      if (fault && check.cause) check.cause = { kind: "located", cause: check.cause, fault };
    }
  }
  const smallest = new Map<Check, SmallestFailure>();
  if (!plan.investigate) return smallest;

  const shrinks = ({ domain }: Failure) =>
    domain !== undefined && reference !== undefined && (assignment.shrink || domain.alwaysShrinks);
  for (const { check, trial } of failures.filter(
    (one) => !shrinks(one) && !one.trial.testCase.stored,
  )) {
    check.counterexample = await orNothing(counterexample(trial));
  }
  // A visible failure is preferred, because what is shrunk from a hidden case has to stay hidden.
  const visibleFirst = failures
    .filter(shrinks)
    .sort((a, b) => Number(a.check.hidden) - Number(b.check.hidden));
  const always = failures.filter(({ domain }) => domain?.alwaysShrinks);
  for (const { check, trial, domain } of new Set([...firstOfEachStatus(visibleFirst), ...always])) {
    const search = async () => {
      const found = await findSmallestFailure(trial, student, domain as InputDomain, session);
      if (found === undefined) return undefined;
      smallest.set(check, found);
      const { cause, ...rest } = await counterexample(found.trial);
      return { ...rest, cause: cause && (domain?.qualify?.(cause) ?? cause), shrunk: found.shrunk };
    };
    check.counterexample = await orNothing(search());
  }

  // One failure gets suspect lines: a visible one if there is any, and best one that was shrunk.
  const [wrong] = failures
    .filter(({ check }) => check.status === "wrong-output" && check.evidence)
    .sort(
      (a, b) =>
        +a.check.hidden - +b.check.hidden || +smallest.has(b.check) - +smallest.has(a.check),
    );
  if (wrong) {
    const { trial, nearMisses = [] } = smallest.get(wrong.check) ?? { trial: wrong.trial };
    wrong.check.suspects = await orNothing(
      findSuspects(trial, nearMisses, plan.groups, student, session),
    );
  }
  return smallest;
}

const firstOfEachStatus = (failures: Failure[]): Failure[] =>
  [...groupBy(failures, ({ check }) => check.status).values()].map(([first]) => first as Failure);

/** What the assignment's `explain` command prints for the trial's input. */
async function explanationOf({ testCase, group }: Trial, { assignment, instructor }: Session) {
  if (assignment.explain === undefined) return undefined;
  const outcome = await instructor.runOn(assignment.explain, testCase.input, group);
  return outcome.exitCode === 0 ? excerpt(outcome.stdout, maxExplanation) : undefined;
}
