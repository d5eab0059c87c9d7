// Runs a program again on many inputs, recording what each run executes.

import { digest, mapSettled } from "@goldleaf/base";
import { inputSize } from "@goldleaf/inputs";
import { type Job, withCpu } from "@goldleaf/sandbox";
import { type GradedProgram, judgeCase, type PreparedGroup, runCase } from "#checks";
import type { InstructorTools } from "#grading";
import { coverageIn, recorded } from "#instruments";
import { type Case, type Coverage, type Group, isVaried } from "#model";

export interface RecordedRun {
  hasFailed: boolean;
  coverage: Coverage;
}

export interface CaseInGroup {
  testCase: Case;
  group: Group;
}

/** How many runs come from each source, at most. */
const quota = { stored: 30, nearMisses: 20, made: 40 };
/** Runs go in batches of one size, so that the outcome is the same at any number of workers. */
const batchSize = 8;
const maxHangs = 2;

/**
 * The inputs to compare `shown` with: the stored cases and the near misses of shrinking, and then
 * generated and varied ones. What is said of a visible failure draws on no hidden input.
 */
export function inputsToCompare(shown: CaseInGroup, nearMisses: Case[], groups: PreparedGroup[]) {
  const { outputs, interact } = shown.group.comparison;
  const usable = groups.filter(
    ({ group: { hidden, comparison } }) =>
      (shown.group.hidden || !hidden) &&
      `${comparison.outputs}` === `${outputs}` &&
      comparison.interact === interact,
  );
  const from = (casesOf: (prepared: PreparedGroup) => Case[] | undefined) =>
    usable.flatMap((prepared) =>
      (casesOf(prepared) ?? [])
        .filter(({ own }) => own?.run === undefined)
        .map((testCase) => ({ testCase, group: prepared.group })),
    );
  const seen = new Set([digest(shown.testCase.input)]);
  const take = (candidates: CaseInGroup[], most: number) =>
    candidates
      .filter(({ testCase: { input } }) => !seen.has(digest(input)) && seen.add(digest(input)))
      .slice(0, most);
  const near = nearMisses
    .toSorted((a, b) => inputSize(a.input) - inputSize(b.input))
    .map((testCase) => ({ testCase, group: shown.group }));
  return [
    [
      ...take(
        from(({ cases }) => cases),
        quota.stored,
      ),
      ...take(near, quota.nearMisses),
    ],
    take(
      from(({ madeCases }) => madeCases),
      quota.made,
    ),
  ];
}

/** Only runs that pass or give wrong output are returned. */
export async function recordRuns(
  candidates: CaseInGroup[],
  shown: CaseInGroup,
  { program, cases, workers }: GradedProgram,
  { assignment, instructor, coverageVariant: variant }: InstructorTools,
): Promise<RecordedRun[]> {
  const { source } = program.recipe;
  const cpuSeconds = Math.max(0.25, 4 * cases.usualCpuSeconds());
  const record = (job: Job) =>
    recorded({ ...job, limits: withCpu(job.limits, cpuSeconds) }, source);

  async function attempt({ testCase, group }: CaseInGroup) {
    // Without a validator the input may be illegal, so a different output does not count as a failure.
    const isDoubtful = isVaried(group) && !assignment.validator && group !== shown.group;
    if (isDoubtful) {
      const { verdict } = await cases.try(testCase, group, { instruments: [], cpuSeconds });
      if (verdict.status !== "passed") return { status: verdict.status };
    }
    const toRun = { testCase, group, instructor };
    const run = await runCase(program, toRun, { variant, skipTimeoutRetry: true }, record);
    const { status } = await judgeCase(run, toRun);
    return { status, coverage: coverageIn(run.outcome, source) };
  }

  const runs: RecordedRun[] = [];
  for (let [at, hangs] = [0, 0]; at < candidates.length && hangs < maxHangs; at += batchSize) {
    const batch = await mapSettled(candidates.slice(at, at + batchSize), workers, attempt);
    for (const { status, coverage } of batch) {
      if (status === "timed-out") hangs++;
      if (coverage?.size && (status === "passed" || status === "wrong-output"))
        runs.push({ hasFailed: status === "wrong-output", coverage });
    }
  }
  return runs;
}
