// What became of one test in a run.

import type { BadEnding, Frame } from "#model";
import type { LineEnding, TestFailure, UnitTest } from "../frameworks/events.ts";

/** A test has passed if nothing here says that it went wrong, and any `score` reaches its weight. */
export interface TestOutcome {
  /** The compiler's errors. */
  unbuilt?: string;
  failure?: TestFailure;
  /** The process ended during the test. */
  stopped?: { ending: BadEnding; stack: Frame[]; isWaiting?: boolean };
  /** Set if the failure or the stop happened outside the test: while its file loaded, or in this parent. */
  during?: "loading" | { parent: string };
  isSkipped?: boolean;
  isUnreported?: boolean;
  /** How the shell line that ran it ended. */
  line?: LineEnding;
  score?: number;
  printed?: string;
}

export type TestOutcomes = Map<UnitTest, TestOutcome>;

/** Part credit that is added up in floating point may fall short of the whole by this much. */
export const roundingError = 1e-9;

export const hasPassed = (test: UnitTest, outcome: TestOutcome | undefined): boolean =>
  outcome !== undefined &&
  outcome.unbuilt === undefined &&
  !(outcome.failure || outcome.stopped || outcome.isSkipped || outcome.isUnreported) &&
  (outcome.score ?? Number.POSITIVE_INFINITY) >= (test.weight ?? 0) - roundingError;

export const haveAllPassed = (tests: UnitTest[], outcomes: TestOutcomes): boolean =>
  tests.every((test) => hasPassed(test, outcomes.get(test)));

export const idKey = (id: string[]): string => id.join("\0");

/** Whether `scope` is this id, or that of a file, a class or a suite around it. */
export const isWithin = (id: string[], scope: string[]): boolean =>
  scope.every((part, at) => part === id[at]);
