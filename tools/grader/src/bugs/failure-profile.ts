// What one program was seen to get wrong, in a form that is small and can be compared with others.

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
  /** The instrument that has to watch, if the output alone shows nothing. */
  instrument?: string;
  /** Tells apart two ways of running one input. Unlike `key`, it survives a move of the assignment. */
  setting?: string;
}

export interface Finding<Kind extends Failure = Failure> {
  testInput: TestInput<Kind>;
  status: Status;
  cause?: Cause;
  /** This text is the same for two programs that print the same wrong answer, or crash in the same way and place. */
  failureSignature: string;
  /** For a crash, the same without its place, which each student names in their own way. */
  symptom?: string;
}

export interface FailureProfile {
  /** Absent if it fails only unit tests, and so is tried on no input. */
  program?: Program;
  /** The inputs that the program is known to fail, by their keys. */
  findings: Map<string, Finding>;
  /** The smallest inputs that the program is known to fail, other than stored cases. */
  smallestFailingInputs: TestInput<InputCase>[];
  /** Where the program was seen to go wrong, by status. */
  faults: Map<Status, Fault>;
}

/** A bug's input goes into the report whole, so a larger one cannot stand for a bug. */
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

/** The unit tests that a program fails. Code that does not compile has no bug in common with any other. */
export const testFindingsOf = ({ groups }: GradedRun): Finding[] =>
  groups
    .filter(({ group }) => group.source.kind === "tests")
    .flatMap(({ group, results }) =>
      results.flatMap(({ name, status, cause }, at): Finding[] => {
        if (!hasFailed({ status }) || status === "error" || status === "build-failed") return [];
        // The key sorts as the tests do, so a bug is shown by the first test that it fails.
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
