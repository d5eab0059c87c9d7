import {
  type Attempt,
  type Budget,
  type Guide,
  type Input,
  linesOf,
  shrink,
} from "@goldleaf/inputs";
import { type CheckContext, type GradedProgram, type InputDomain, isLegal } from "#checks";
import { checkedOutput, hasPartGoldens, judgedOutputs } from "#compare";
import { askForSmaller } from "#instructor";
import type { Case, Counterexample, Trial } from "#model";
import { comparisonFor } from "#model";

/** The search for one counterexample stops after this many inputs, or this much of the program's time. */
const budget: Budget = { attempts: 250, seconds: 30 };

export interface SmallestFailure extends Pick<Counterexample, "shrunk"> {
  trial: Trial;
  /** The cases that the search tried, and that passed or gave wrong output. */
  nearMisses: Case[];
}

/**
 * The smallest valid input found that fails as `original` does. It has failed twice, the second
 * time under the real limits. Undefined if not even the original fails twice.
 */
export async function findSmallestFailure(
  original: Trial,
  { cases, program, workers }: GradedProgram,
  domain: InputDomain,
  { assignment: { smaller: command }, instructor }: CheckContext,
): Promise<SmallestFailure | undefined> {
  const { group, testCase, verdict, failedBy } = original;
  const instruments = failedBy === undefined ? [] : [failedBy];
  // Every attempt that hangs costs a whole time limit, so the search uses a shorter one.
  const full = program.recipe.limitsFor(group.limits).cpuSeconds;
  const short = Math.min(full, Math.max(full / 8, 0.25, 4 * cases.usualCpuSeconds()));
  const cpuSeconds = verdict.status === "timed-out" ? short : undefined;
  const comparison = comparisonFor(testCase, group.comparison);
  const judged = judgedOutputs(testCase, group.comparison);
  const outputs = judged.length > 0 ? judged : [checkedOutput(comparison)];
  const { name, only, own, exitCode } = testCase;

  const nearMisses = new Map<Input, Case>();

  async function attempt(input: Input): Promise<Attempt<Trial>> {
    const smaller = await domain.caseOf({ name, only, own, exitCode, input }, outputs);
    if ("refusal" in smaller) return { seconds: smaller.isAtLimit ? budget.seconds / 4 : 0 };
    const trial = await cases.try(smaller.testCase, group, { instruments, cpuSeconds });
    const { status, credit = 0 } = trial.verdict;
    if (status === "passed" || status === "wrong-output") nearMisses.set(input, smaller.testCase);
    const fails = status === verdict.status && credit <= (verdict.credit ?? 0);
    return { failure: fails ? trial : undefined, seconds: trial.seconds };
  }

  const guide = async (): Promise<Guide> =>
    command === undefined
      ? domain.guideFor(testCase)
      : { propose: (input) => askForSmaller(command, input, group, instructor) };

  // An illegal case is not shrunk, because no legal input can stand for it. Nor is a case whose golden is a
  // text to search for, because the reference cannot write such a golden for a smaller input.
  const found =
    isLegal(testCase, group) && !hasPartGoldens(comparison)
      ? await shrink(testCase.input, attempt, budget, workers, await guide())
      : undefined;
  for (const candidate of [...(found?.smallest ? [found.smallest] : []), original]) {
    const trial = await cases.try(candidate.testCase, group, { instruments, rerun: true });
    if (trial.verdict.status !== verdict.status) continue;
    if ((await domain.isSteady?.(candidate.testCase)) === false) continue;
    const stoppedEarly = !found || found.stoppedEarly || candidate !== (found.smallest ?? original);
    const [before, after] = [linesOf(testCase.input), linesOf(trial.testCase.input)];
    const known = new Set(before.map(({ text }) => text));
    const isSimplified =
      after.some(({ text }) => !known.has(text)) ||
      `${trial.testCase.input.args}` !== `${testCase.input.args}`;
    const shrunk = { from: before.length, to: after.length, stoppedEarly };
    return {
      trial,
      nearMisses: (found?.tried ?? []).flatMap((input) => nearMisses.get(input) ?? []),
      shrunk: isSimplified ? { ...shrunk, simplified: true } : shrunk,
    };
  }
  return undefined;
}
