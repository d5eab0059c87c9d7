// The feedback on one failing input: its evidence, the faulty line, and the smallest input that fails alike.

import { reasonOf } from "@goldleaf/base";
import { type GradedProgram, ownSource } from "#checks";
import { excerpt } from "#compare";
import type { Feedback, InstructorTools } from "#grading";
import type { Counterexample, Evidence, Trial } from "#model";
import { evidenceOf } from "./evidence.ts";
import { type FaultLocation, readCrashLocation, rerunToLocateFault } from "./locate-fault.ts";
import type { PlannedFailure } from "./plan-feedback.ts";
import { findSmallestFailure, type SmallestFailure } from "./smallest-failure.ts";
import { type ReproduceContext, repeatRun } from "./try-it/command.ts";

export interface FailureContext {
  student: GradedProgram;
  tools: InstructorTools;
  reproduce: ReproduceContext;
}

export interface ExplainedFailure extends Pick<PlannedFailure, "result" | "trial" | "hidden"> {
  feedback: Feedback;
  /** The run behind the counterexample, if the input was shrunk. */
  smallest?: SmallestFailure;
}

const maxExplanation = 12_000;
/** Only a group's smallest failure of each status may add a larger download to the page. */
const maxSideDownload = 100_000;

export async function explainOneFailure(
  failure: PlannedFailure,
  context: FailureContext,
): Promise<ExplainedFailure> {
  const { result, trial, hidden, isSmallest, getsEvidence, isRerun } = failure;
  const { student, tools } = context;
  const read = readCrashLocation(trial, ownSource(student.program, tools.assignment));
  const rerun = isRerun
    ? await orWarn(rerunToLocateFault(trial, student, tools), tools)
    : undefined;
  const { smallest, counterexample } =
    (await orWarn(counterexampleFor(failure, context), tools)) ?? {};
  const feedback = {
    cause: causeOf(failure, read, rerun),
    evidence: getsEvidence
      ? { ...evidenceWithCommand(trial, rerun ?? read, isSmallest, context), isSmallest }
      : undefined,
    counterexample,
  };
  return { result, trial, hidden, feedback, smallest };
}

/** Trouble in `work` costs some feedback, but no grade. */
export function orWarn<T>(work: Promise<T>, { machine }: InstructorTools): Promise<T | undefined> {
  return work.catch((error) => {
    machine.signal.throwIfAborted();
    return void machine.warn(`some feedback is missing: ${reasonOf(error)}`);
  });
}

/** The check's cause, with the place of the fault where that was found. */
function causeOf({ result, trial }: PlannedFailure, read: FaultLocation, rerun?: FaultLocation) {
  const { cause } = result;
  if (rerun && trial.testCase.stored) return rerun.cause;
  if (rerun?.cause && cause?.kind === "on-input") return { ...cause, cause: rerun.cause };
  return cause === trial.verdict.cause ? read.cause : cause;
}

async function counterexampleFor(
  { trial, shrinkWithin: domain, isOwnCounterexample }: PlannedFailure,
  context: FailureContext,
): Promise<{ counterexample?: Counterexample; smallest?: SmallestFailure }> {
  if (isOwnCounterexample) return { counterexample: await asCounterexample(trial, context) };
  const smallest =
    domain && (await findSmallestFailure(trial, context.student, domain, context.tools));
  if (smallest === undefined) return {};
  const { cause, ...rest } = await asCounterexample(smallest.trial, context);
  const qualified = cause && (domain?.qualify?.(cause) ?? cause);
  return { smallest, counterexample: { ...rest, cause: qualified, shrunk: smallest.shrunk } };
}

async function asCounterexample(trial: Trial, context: FailureContext): Promise<Counterexample> {
  const found = await rerunToLocateFault(trial, context.student, context.tools);
  const explanation = await explanationOf(trial, context.tools);
  return { ...evidenceWithCommand(trial, found, true, context), cause: found.cause, explanation };
}

function evidenceWithCommand(
  trial: Trial,
  { fault, printed }: FaultLocation,
  mayBeLarge: boolean,
  { tools: { assignment, instruments }, reproduce }: FailureContext,
): Evidence {
  const outcome = { ...trial.outcome, stdout: printed ?? trial.outcome.stdout };
  const repeat = repeatRun(
    trial,
    reproduce,
    instruments.get(trial.failedBy ?? "")?.instrument.tryIt,
  );
  const isLight = (repeat.downloads ?? []).every(({ bytes }) => bytes.length <= maxSideDownload);
  return {
    ...evidenceOf({ ...trial, outcome }, assignment.groups),
    fault,
    ...((mayBeLarge || isLight) && repeat),
  };
}

/** What the assignment's `explain` command prints for the trial's input. */
async function explanationOf(
  { testCase, group }: Trial,
  { assignment, instructor }: InstructorTools,
) {
  if (assignment.explain === undefined) return undefined;
  const outcome = await instructor.runOn(assignment.explain, testCase.input, group);
  return outcome.exitCode === 0 ? excerpt(outcome.stdout, maxExplanation) : undefined;
}
