// What one program was seen to get wrong, in a form that is small and can be compared with others.
import { digest } from "../../base/digest.ts";
import { decodeOutput } from "../../base/text.ts";
import { MiB } from "../../base/tree.ts";
import type { Program } from "../../build/program.ts";
import { actualOutput, rulesFor } from "../../compare/outputs.ts";
import { unitsOf } from "../../compare/units.ts";
import { sizeOf } from "../../inputs/shape/learn.ts";
import { readError, readStack } from "../../languages/languages.ts";
import { searchable } from "../../languages/logs.ts";
import type { Case, Group } from "../../model/assignment.ts";
import type { Cause, Fault } from "../../model/cause.ts";
import type { Check } from "../../model/report.ts";
import type { Status, Trial } from "../../model/verdict.ts";
import type { Failure } from "../feedback.ts";

/** An input, with all that is needed to try a program on it. */
export interface Probe {
  key: string;
  testCase: Case;
  group: Group;
  /** The instrument that has to watch, if the output alone shows nothing. */
  instrument?: string;
}

export interface Finding {
  probe: Probe;
  status: Status;
  cause?: Cause;
  /** Alike for two programs that print the same wrong answer, or crash in the same way and place. */
  how: string;
}

export interface Behaviour {
  program: Program;
  /** By their probes' keys. */
  findings: Map<string, Finding>;
  /** The smallest inputs that it is known to fail, other than stored cases. */
  offers: Probe[];
  /** Where it was seen to go wrong, by status. */
  faults: Map<Status, Fault>;
}

/** A bug's input goes into the report whole, so a larger one cannot stand for a bug. */
const maxBytes = MiB;

export function behaviourOf(
  program: Program,
  failures: Failure[],
  smallest: Map<Check, { trial: Trial }>,
): Behaviour {
  const faults = new Map(
    failures.flatMap(({ check }) => {
      const fault = check.counterexample?.fault ?? check.evidence?.fault;
      return fault ? [[check.status, fault] as const] : [];
    }),
  );
  const stored = failures
    .map(({ trial }) => trial)
    .filter(({ testCase }) => testCase.stored && sizeOf(testCase.input) <= maxBytes);
  const others = failures
    .map(({ check, trial }) => smallest.get(check)?.trial ?? trial)
    .filter(({ testCase }) => !testCase.stored);
  const findings = [...stored, ...others].map((trial) => findingOf(trial, faults));
  return {
    program,
    faults,
    findings: new Map(findings.toReversed().map((finding) => [finding.probe.key, finding])),
    offers: findings.slice(stored.length).map(({ probe }) => probe),
  };
}

/** A whole class shares its stored cases, and they can be large. */
const inputKeys = new WeakMap<Case["input"], string>();

export function findingOf(trial: Trial, faults: Behaviour["faults"]): Finding {
  const { testCase, group, failedBy: instrument, verdict } = trial;
  const inputKey = inputKeys.get(testCase.input) ?? digest(testCase.input);
  inputKeys.set(testCase.input, inputKey);
  const key = digest(inputKey, group.comparison, group.provide?.dir, instrument);
  const how = digest(mannerOf(trial, verdict.fault ?? faults.get(verdict.status)));
  return {
    probe: { key, testCase, group, instrument },
    status: verdict.status,
    cause: verdict.cause,
    how,
  };
}

function mannerOf({ testCase, group, outcome, verdict }: Trial, fault: Fault | undefined): unknown {
  if (verdict.status === "wrong-output") {
    const { output = "stdout" } = verdict;
    const bytes = actualOutput(outcome, output) ?? Buffer.alloc(0);
    if (bytes.length > maxBytes) return bytes;
    const text = decodeOutput(bytes);
    return unitsOf(text, rulesFor(output, testCase, group.comparison)).map(({ key }) => key);
  }
  const stderr = searchable(outcome.stderr);
  const [error, [inner]] = [readError(stderr), readStack(stderr)];
  return [outcome.signal, error?.line.split(":")[0], (inner ?? fault?.frames[0])?.function];
}
