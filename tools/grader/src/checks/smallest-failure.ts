import { wantedExitCode } from "../compare/judge-ending.ts";
import { checkedOutput, judgedOutputs } from "../compare/outputs.ts";
import { linesOf } from "../inputs/lines.ts";
import { type Attempt, type Budget, shrink } from "../inputs/shrink.ts";
import type { Input } from "../model/assignment.ts";
import type { Counterexample } from "../model/report.ts";
import type { Trial } from "../model/verdict.ts";
import type { CheckContext, GradedProgram } from "./kind.ts";
import { newCase } from "./new-case.ts";

/** The search for one counterexample stops after this many inputs, or seconds of the program's. */
const budget: Budget = { attempts: 250, seconds: 30 };

export type SmallestFailure = { trial: Trial } & Pick<Counterexample, "shrunk">;

/**
 * The smallest valid input found that fails as `original` does. It has failed twice, the second
 * time under the real limits. Undefined if not even the original fails twice.
 */
export async function findSmallestFailure(
  original: Trial,
  { cases, program, workers }: GradedProgram,
  context: CheckContext,
): Promise<SmallestFailure | undefined> {
  const { group, testCase, verdict, failedBy } = original;
  const instruments = failedBy === undefined ? [] : [failedBy];
  // Every attempt that hangs costs a whole time limit, so the search uses a shorter one.
  const full = program.recipe.limitsFor(group.limits).cpuSeconds;
  const short = Math.min(full, Math.max(full / 8, 0.25, 4 * cases.usualCpuSeconds()));
  const cpuSeconds = verdict.status === "timed-out" ? short : undefined;
  const judged = judgedOutputs(testCase, group.comparison);
  const outputs = judged.length > 0 ? judged : [checkedOutput(group.comparison)];
  const { name, only, exitCode } = testCase;

  async function attempt(input: Input): Promise<Attempt<Trial>> {
    const smaller = await newCase({ name, only, exitCode, input }, group, context, outputs);
    if ("refusal" in smaller) return { seconds: 0 };
    const trial = await cases.try(smaller.testCase, group, { instruments, cpuSeconds });
    const fails = trial.verdict.status === verdict.status;
    return { failure: fails ? trial : undefined, seconds: trial.seconds };
  }

  // A case that expects an error exit is no valid input, so no smaller valid one can stand for it.
  const isValid = [0, "any"].includes(wantedExitCode(testCase, group.comparison));
  const found = isValid ? await shrink(testCase.input, attempt, budget, workers) : undefined;
  const sizeOf = (trial: Trial) => linesOf(trial.testCase.input).length;
  for (const candidate of [...(found?.smallest ? [found.smallest] : []), original]) {
    const trial = await cases.try(candidate.testCase, group, { instruments, rerun: true });
    if (trial.verdict.status !== verdict.status) continue;
    const stoppedEarly = !found || found.stoppedEarly || candidate !== (found.smallest ?? original);
    return { trial, shrunk: { from: sizeOf(original), to: sizeOf(trial), stoppedEarly } };
  }
  return undefined;
}
