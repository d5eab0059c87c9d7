import { isExpected, OutOfTime, reasonOf } from "@goldleaf/base";
import { type Cause, type CheckResult, hasFailed, type Status, type Trial } from "#model";

/** A check that earns all of its share if it has passed, and none otherwise. */
export const resultOf = (name: string, status: Status, cause?: Cause): CheckResult => ({
  name,
  weight: 1,
  credit: status === "passed" ? 1 : 0,
  status,
  cause,
});

export function resultOfTrial(name: string, trial: Trial): CheckResult {
  const { status, cause, credit } = trial.verdict;
  const hasEvidence = hasFailed(trial.verdict) && status !== "error";
  return {
    ...resultOf(name, status, cause),
    ...(credit && { credit }),
    trial: hasEvidence ? trial : undefined,
  };
}

/**
 * Turns an error into the status of a check that could not be run. Even a bug in Goldleaf must not stop
 * the grading of a class.
 */
export function troubleOf(error: unknown): { status: Status; cause: Cause } {
  if (error instanceof Error && error.name === "AbortError") throw error;
  if (error instanceof OutOfTime) return { status: "timed-out", cause: { kind: "out-of-time" } };
  const reason = isExpected(error) ? reasonOf(error) : `a bug in Goldleaf: ${error}`;
  return { status: "error", cause: { kind: "trouble", reason } };
}

export function resultOfTrouble(name: string, error: unknown): CheckResult {
  const { status, cause } = troubleOf(error);
  return resultOf(name, status, cause);
}
