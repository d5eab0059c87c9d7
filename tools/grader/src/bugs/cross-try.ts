// Runs each student's smallest failing input on the other students who failed a check.

import { groupBy, mapSettled } from "@goldleaf/base";
import { inputSize } from "@goldleaf/inputs";
import { CaseRunner, troubleOf } from "#checks";
import type { Grader } from "#grading";
import { hasFailed, type InputCase } from "#model";
import { type FailureProfile, findingOf, type TestInput } from "./failure-profile.ts";

/** The number of rounds is fixed, so that the cost grows with the class and not with its square. */
const rounds = 3;
const inputsPerRound = 8;
/** A program is not run on any more inputs after this many time-outs. */
const maxHangs = 2;

/**
 * Adds the new failures to each profile, and returns the keys of the inputs that every program was run
 * on.
 */
export async function crossTry(profiles: FailureProfile[], grader: Grader): Promise<Set<string>> {
  const shared = new Set<string>();
  const hangs = new Map<FailureProfile, number>();

  async function tryAll(
    profile: FailureProfile,
    testInputs: TestInput<InputCase>[],
  ): Promise<void> {
    const { findings, faults } = profile;
    // An instrument is slow, so it watches only programs in which it has found something.
    const watched = [
      undefined,
      ...[...findings.values()].map(({ testInput }) => testInput.instrument),
    ];
    const program = profile.program?.copyWithoutRuns({ withBuilds: true });
    if (program === undefined) return;
    const runner = new CaseRunner(program, grader);
    try {
      for (const { key, failure, group, instrument } of testInputs) {
        if (findings.has(key) || !watched.includes(instrument) || hangs.get(profile) === maxHangs)
          continue;
        const trial = await runner.try(failure.testCase, group, {
          instruments: instrument ? [instrument] : [],
        });
        const { status } = trial.verdict;
        if (status === "timed-out") hangs.set(profile, (hangs.get(profile) ?? 0) + 1);
        if (hasFailed(trial.verdict) && status !== "error")
          findings.set(key, findingOf(trial, faults));
      }
    } catch (error) {
      // The scores are already final, so an error here only leaves this student out of a bug's list.
      troubleOf(error);
    } finally {
      await program.close();
    }
  }

  for (let round = 0; round < rounds; round++) {
    const testInputs = nextInputs(profiles, shared);
    if (testInputs.length === 0) break;
    for (const { key } of testInputs) shared.add(key);
    await mapSettled(profiles, grader.sandbox.workers, (profile) => tryAll(profile, testInputs));
  }
  return shared;
}

/**
 * Chooses the next round's inputs. Those of students who fail no shared input yet come first, then the
 * most common, then the smallest.
 */
function nextInputs(profiles: FailureProfile[], shared: Set<string>): TestInput<InputCase>[] {
  const offers = profiles.flatMap(({ smallestFailingInputs, findings }) => {
    const isAlone = ![...shared].some((key) => findings.has(key));
    return smallestFailingInputs
      .filter(({ key }) => !shared.has(key))
      .map((testInput) => ({ testInput, isAlone }));
  });
  return [...groupBy(offers, ({ testInput }) => testInput.key).values()]
    .map((same) => ({
      testInput: same[0]?.testInput as TestInput<InputCase>,
      alone: same.filter(({ isAlone }) => isAlone).length,
      all: same.length,
    }))
    .sort((a, b) => b.alone - a.alone || b.all - a.all || bySize(a.testInput, b.testInput))
    .slice(0, inputsPerRound)
    .map(({ testInput }) => testInput);
}

/** The smallest first. A test and a list of calls have no input, so they count as the smallest. */
export function bySize(a: TestInput, b: TestInput): number {
  const [first, second] = [a, b].map(({ failure }) =>
    failure.kind === "input" ? failure.testCase.input : undefined,
  );
  return (
    (first ? inputSize(first) : 0) - (second ? inputSize(second) : 0) ||
    (first && second && Buffer.compare(first.stdin, second.stdin)) ||
    a.key.localeCompare(b.key, "en")
  );
}
