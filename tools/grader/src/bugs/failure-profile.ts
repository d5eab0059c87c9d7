// What one program was seen to get wrong, in a form that is small and can be compared with others.

import { decodeOutput, digest, MiB } from "@goldleaf/base";
import { inputSize } from "@goldleaf/inputs";
import type { Program } from "#build";
import { actualOutput, rulesFor, unitsOf } from "#compare";
import type { ExplainedFailure } from "#feedback";
import type { GradedRun } from "#grading";
import { readError, readStack, searchable } from "#languages";
import type { Case, Cause, Fault, Group, Status, Trial } from "#model";
import { hasFailed } from "#model";

/** An input, with all that is needed to try a program on it. */
export interface TestInput {
  key: string;
  testCase: Case;
  group: Group;
  /** It is a unit test, so its case is only a name. */
  isTest?: boolean;
  /** The instrument that has to watch, if the output alone shows nothing. */
  instrument?: string;
}

export interface Finding {
  testInput: TestInput;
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
  smallestFailingInputs: TestInput[];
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

/** A whole class shares its stored cases, and they can be large. */
const inputKeys = new WeakMap<Case["input"], string>();

export function findingOf(trial: Trial, faults: FailureProfile["faults"]): Finding {
  const { testCase, group, failedBy: instrument, verdict } = trial;
  const inputKey = inputKeys.get(testCase.input) ?? digest(testCase.input);
  inputKeys.set(testCase.input, inputKey);
  const key = digest(inputKey, testCase.own, group.comparison, group.provide?.dir, instrument);
  const failureSignature = digest(mannerOf(trial, verdict.fault ?? faults.get(verdict.status)));
  return {
    testInput: { key, testCase, group, instrument },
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

const noInput = { args: [], files: new Map(), stdin: Buffer.alloc(0) };

/** The unit tests that a program fails. Code that does not compile has no bug in common with any other. */
export const testFindingsOf = ({ groups }: GradedRun): Finding[] =>
  groups
    .filter(({ group }) => group.source.kind === "tests")
    .flatMap(({ group, results }) =>
      results.flatMap(({ name, status, cause }, at): Finding[] => {
        if (!hasFailed({ status }) || status === "error" || status === "build-failed") return [];
        // The key sorts as the tests do, so a bug is shown by the first test that it fails.
        const key = `${group.name} ${String(at).padStart(6, "0")}`;
        const testCase = { name, input: noInput, expected: new Map() };
        const said =
          cause && "said" in cause ? cause.said?.replace(/0x[\da-f]+|@[\da-f]+/g, "") : undefined;
        const failureSignature = digest(cause?.kind, said, cause && "name" in cause && cause.name);
        return [
          { testInput: { key, testCase, group, isTest: true }, status, cause, failureSignature },
        ];
      }),
    );

/** The varied calls that a program fails. */
export const callFindingsOf = ({ groups }: GradedRun): Finding[] =>
  groups.flatMap(({ group, results }) =>
    results.flatMap(({ failedCalls, status, cause }): Finding[] => {
      if (failedCalls === undefined) return [];
      const { name, input, expected, calls } = failedCalls;
      const testInput = {
        key: `${group.name} ${calls?.source}`,
        testCase: { name, input, expected, calls },
        group,
      };
      return [{ testInput, status, cause, failureSignature: digest(cause) }];
    }),
  );
