// Runs a program on one case, and judges the run with the group's comparison.

import type { Job, Limits, Outcome } from "@goldleaf/sandbox";
import type { Program, RunChoices } from "#build";
import { checkedOutput, hasGivenVerdict, judge, judgeDialogue, judgeEnding } from "#compare";
import type { InstructorCommands } from "#instructor";
import type { Case, Group, Verdict } from "#model";
import { groupFor } from "#model";
import { askChecker, withOtherOutputs } from "./checker.ts";
import { judgeAsPartner } from "./interact.ts";

export interface CaseToRun {
  testCase: Case;
  group: Group;
  instructor: InstructorCommands;
}

/** `adapt` may change the job, as an instrument does. */
export async function runCase(
  program: Program,
  { testCase, group: whole, instructor }: CaseToRun,
  choices: RunChoices = {},
  adapt = (job: Job) => job,
): Promise<{ outcome: Outcome; limits: Limits }> {
  const group = groupFor(testCase, whole);
  const { interact, checker } = group.comparison;
  const plain = program.jobFor(testCase, group);
  const checked = checker === undefined ? "stdout" : checkedOutput(group.comparison);
  const outputs =
    checked === "stdout" ? plain.outputs : [...new Set([...(plain.outputs ?? []), checked])];
  if (interact === undefined) {
    const job = adapt({ ...plain, outputs });
    return { outcome: await program.run(job, { group, ...choices }), limits: job.limits };
  }

  // The case's stdin is the judge's secret. The program gets only what the judge says.
  const job = adapt({ ...plain, stdin: undefined, talks: true });
  const partner = judgeAsPartner(interact, testCase, group, instructor);
  const isCacheable = (outcome: Outcome) =>
    hasGivenVerdict(outcome.dialogue?.judge as Outcome) && (choices.isCacheable?.(outcome) ?? true);
  const outcome = await program.run(job, { group, ...choices, partner, isCacheable });
  return { outcome, limits: job.limits };
}

export async function judgeCase(
  { outcome, limits }: { outcome: Outcome; limits: Limits },
  { testCase, group: whole, instructor }: CaseToRun,
): Promise<Verdict> {
  const group = groupFor(testCase, whole);
  const { comparison } = group;
  if (comparison.interact !== undefined) {
    const verdict = judgeDialogue(outcome, testCase, comparison, limits);
    return withOtherOutputs(verdict, outcome, testCase, group);
  }
  if (comparison.checker === undefined) return judge(outcome, testCase, comparison, limits);
  return (
    judgeEnding(outcome, testCase, comparison, limits) ??
    askChecker(comparison.checker, outcome, testCase, group, instructor)
  );
}
