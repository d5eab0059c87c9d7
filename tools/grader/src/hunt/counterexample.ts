import type { Input } from "../assignment/model.ts";
import { needsValgrind } from "../judge/memcheck.ts";
import { judgedOutputs } from "../judge/verdict.ts";
import type { Counterexample } from "../report/model.ts";
import { withCpu } from "../run/limits.ts";
import type { Reference } from "../run/reference.ts";
import { answerTo } from "./answer.ts";
import type { Examiner, Trial } from "./examiner.ts";
import { linesOf } from "./lines.ts";
import { type Attempt, type Budget, shrink } from "./shrink.ts";

/** For each counterexample: so many inputs tried, or so much of the submission's running time. */
const budget: Budget = { attempts: 250, seconds: 30 };

export type Shrunk = { trial: Trial } & Pick<Counterexample, "shrunk">;

/**
 * The smallest valid input found that fails as `original` does. It has failed twice, the second
 * time under the real limits. Undefined if not even the original fails twice.
 */
export async function findCounterexample(
  original: Trial,
  examiner: Examiner,
  reference: Reference,
  lanes: number,
): Promise<Shrunk | undefined> {
  const { group, testCase, verdict } = original;
  const memcheck = needsValgrind(verdict);
  // Every attempt that hangs costs a whole time limit, so the search uses a shorter one.
  const { cpuSeconds } = examiner.limits;
  const short = Math.min(
    cpuSeconds,
    Math.max(cpuSeconds / 8, 0.25, 4 * examiner.usualCpuSeconds()),
  );
  const limits = verdict.status === "timed-out" ? withCpu(examiner.limits, short) : undefined;

  async function attempt(input: Input): Promise<Attempt<Trial>> {
    const answer = await answerTo(reference, input, judgedOutputs(testCase, group));
    if ("refusal" in answer) return { seconds: 0 };
    const smaller = { name: testCase.name, only: testCase.only, exitCode: 0, input, ...answer };
    const trial = await examiner.try(smaller, group, { memcheck, limits });
    const fails = trial.verdict.status === verdict.status;
    return { failure: fails ? trial : undefined, seconds: trial.seconds };
  }

  // A case that expects an error exit is no valid input, so nothing smaller can stand for it.
  const found =
    testCase.exitCode === 0 ? await shrink(testCase.input, attempt, budget, lanes) : undefined;
  const sizeOf = (trial: Trial) => linesOf(trial.testCase.input).length;
  for (const candidate of [...(found?.smallest ? [found.smallest] : []), original]) {
    const trial = await examiner.try(candidate.testCase, group, { memcheck, again: true });
    if (trial.verdict.status !== verdict.status) continue;
    const stoppedEarly = !found || found.stoppedEarly || candidate !== (found.smallest ?? original);
    return { trial, shrunk: { from: sizeOf(original), to: sizeOf(trial), stoppedEarly } };
  }
  return undefined;
}
