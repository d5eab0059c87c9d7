import type { Program } from "../build/program.ts";
import { judgedOutputs } from "../compare/outputs.ts";
import { answerTo } from "../inputs/answer.ts";
import { linesOf } from "../inputs/lines.ts";
import { type Attempt, type Budget, shrink } from "../inputs/shrink.ts";
import type { Input } from "../model/assignment.ts";
import type { Counterexample } from "../model/report.ts";
import type { Trial } from "../model/verdict.ts";
import type { Student } from "./kind.ts";

/** The search for one counterexample stops after this many inputs, or seconds of the program's. */
const budget: Budget = { attempts: 250, seconds: 30 };

export type SmallestFailure = { trial: Trial } & Pick<Counterexample, "shrunk">;

/**
 * The smallest valid input found that fails as `original` does. It has failed twice, the second
 * time under the real limits. Undefined if not even the original fails twice.
 */
export async function findSmallestFailure(
  original: Trial,
  { cases, program, workers }: Student,
  reference: Program,
): Promise<SmallestFailure | undefined> {
  const { group, testCase, verdict, failedBy } = original;
  const instruments = failedBy === undefined ? [] : [failedBy];
  // Every attempt that hangs costs a whole time limit, so the search uses a shorter one.
  const full = program.recipe.limitsFor(group.limits).cpuSeconds;
  const short = Math.min(full, Math.max(full / 8, 0.25, 4 * cases.usualCpuSeconds()));
  const cpuSeconds = verdict.status === "timed-out" ? short : undefined;
  const outputs = judgedOutputs(testCase, group.comparison);

  async function attempt(input: Input): Promise<Attempt<Trial>> {
    const answer = await answerTo(reference, input, group, outputs);
    if ("refusal" in answer) return { seconds: 0 };
    const smaller = { name: testCase.name, only: testCase.only, exitCode: 0, input, ...answer };
    const trial = await cases.try(smaller, group, { instruments, cpuSeconds });
    const fails = trial.verdict.status === verdict.status;
    return { failure: fails ? trial : undefined, seconds: trial.seconds };
  }

  // A case that expects an error exit is no valid input, so no smaller valid one can stand for it.
  const found =
    testCase.exitCode === 0 ? await shrink(testCase.input, attempt, budget, workers) : undefined;
  const sizeOf = (trial: Trial) => linesOf(trial.testCase.input).length;
  for (const candidate of [...(found?.smallest ? [found.smallest] : []), original]) {
    const trial = await cases.try(candidate.testCase, group, { instruments, again: true });
    if (trial.verdict.status !== verdict.status) continue;
    const stoppedEarly = !found || found.stoppedEarly || candidate !== (found.smallest ?? original);
    return { trial, shrunk: { from: sizeOf(original), to: sizeOf(trial), stoppedEarly } };
  }
  return undefined;
}
