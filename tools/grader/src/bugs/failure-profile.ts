// Summarizes one program's failures, so that they can be compared with those of other programs.

import { decodeOutput, digest, MiB } from "@goldleaf/base";
import { inputSize } from "@goldleaf/inputs";
import type { Program } from "#build";
import { actualOutput, rulesFor, unitsOf } from "#compare";
import type { ExplainedFailure } from "#feedback";
import type { GradedRun } from "#grading";
import { readError, readStack, searchable } from "#languages";
import type { Cause, Failure, Fault, Group, InputCase, Status, Trial } from "#model";
import { forReport, hasFailed, inputCase, keyOfFailure, signatureOfCause } from "#model";

/** An input, a test or a list of calls, with all that is needed to try a program on it. */
export interface TestInput<Kind extends Failure = Failure> {
  key: string;
  failure: Kind;
  group: Group;
  /** The instrument that detects the failure, if the output alone does not show it. */
  instrument?: string;
  /**
   * Distinguishes two ways of running the same input. Unlike `key`, it stays the same if the
   * assignment's folder is moved.
   */
  setting?: string;
}

export interface Finding<Kind extends Failure = Failure> {
  testInput: TestInput<Kind>;
  status: Status;
  cause?: Cause;
  /** Equal for two programs that print the same wrong answer, or that crash in the same way and place. */
  failureSignature: string;
  /**
   * For a crash, the signature without the location, since file and function names differ between
   * students.
   */
  symptom?: string;
}

export interface FailureProfile {
  /** Absent if the program fails only unit tests, because it is then not run on other students' inputs. */
  program?: Program;
  /** The inputs that the program is known to fail, by their keys. */
  findings: Map<string, Finding>;
  /** The smallest inputs that the program is known to fail, other than stored cases. */
  smallestFailingInputs: TestInput<InputCase>[];
  /** Where the program was seen to go wrong, by status. */
  faults: Map<Status, Fault>;
}

/** The report holds a bug's whole input, so a larger input is never used to show a bug. */
const maxBytes = MiB;

export function failureProfileOf(
  program: Program | undefined,
  failures: ExplainedFailure[],
  tests: Finding[],
): FailureProfile {
  const faults = new Map(
    failures.flatMap(({ result, feedback }) => {
      const fault = feedback.counterexample?.fault ?? feedback.evidence?.fault;
      return fault ? [[result.status, fault] as const] : [];
    }),
  );
  const stored = failures
    .map(({ trial }) => trial)
    .filter(({ testCase }) => testCase.stored && inputSize(testCase.input) <= maxBytes);
  const others = failures
    .map(({ smallest, trial }) => smallest?.trial ?? trial)
    .filter(({ testCase }) => !testCase.stored);
  const findings = [...stored, ...others].map((trial) => findingOf(trial, faults));
  return {
    program,
    faults,
    findings: new Map(
      [...findings.toReversed(), ...tests].map((finding) => [finding.testInput.key, finding]),
    ),
    smallestFailingInputs: findings.slice(stored.length).map(({ testInput }) => testInput),
  };
}

export function findingOf(trial: Trial, faults: FailureProfile["faults"]): Finding<InputCase> {
  const { testCase, group, failedBy: instrument, verdict } = trial;
  const { comparison, provide } = group;
  const failure = inputCase(testCase);
  const key = digest(keyOfFailure(failure), testCase.own, comparison, provide?.dir, instrument);
  const setting = digest(testCase.own, provide && group.name, instrument);
  const failureSignature = digest(mannerOf(trial, verdict.fault ?? faults.get(verdict.status)));
  return {
    testInput: { key, failure, group, instrument, setting },
    status: verdict.status,
    cause: verdict.cause,
    failureSignature,
    symptom:
      verdict.status === "wrong-output" ? undefined : digest(mannerOf(trial, undefined, false)),
  };
}

function mannerOf(
  { testCase, group, outcome, verdict }: Trial,
  fault: Fault | undefined,
  withPlace = true,
): unknown {
  if (verdict.status === "wrong-output") {
    const { output = "stdout" } = verdict;
    const bytes = actualOutput(outcome, output) ?? Buffer.alloc(0);
    if (bytes.length > maxBytes) return bytes;
    const text = decodeOutput(bytes);
    return unitsOf(text, rulesFor(output, testCase, group.comparison)).map(({ key }) => key);
  }
  const stderr = searchable(outcome.stderr);
  const [error, [inner]] = [readError(stderr), readStack(stderr)];
  return [
    outcome.signal,
    error?.line.split(":")[0],
    withPlace && (inner ?? fault?.frames[0])?.function,
  ];
}

/**
 * The unit tests that a program fails. Code that does not compile is left out, since its failures say
 * nothing about shared bugs.
 */
export const testFindingsOf = ({ groups }: GradedRun): Finding[] =>
  groups
    .filter(({ group }) => group.source.kind === "tests")
    .flatMap(({ group, results }) =>
      results.flatMap(({ name, status, cause }, at): Finding[] => {
        if (!hasFailed({ status }) || status === "error" || status === "build-failed") return [];
        // These keys sort in the order of the tests, so a bug is shown with the first test that it
        // fails.
        const key = `${group.name} ${String(at).padStart(6, "0")}`;
        const testInput: TestInput = {
          key,
          failure: { kind: "test", group: group.name, name },
          group,
        };
        return [{ testInput, status, cause, failureSignature: signatureOfCause(cause) }];
      }),
    );

/** The varied calls that a program fails. */
export const callFindingsOf = ({ groups }: GradedRun): Finding[] =>
  groups.flatMap(({ group, results }) =>
    results.flatMap(({ failedCalls, status, cause }): Finding[] => {
      if (failedCalls === undefined) return [];
      const key = `${group.name} ${failedCalls.source}`;
      const testInput = { key, failure: forReport(failedCalls), group };
      return [{ testInput, status, cause, failureSignature: signatureOfCause(cause) }];
    }),
  );
