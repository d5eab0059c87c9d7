// `checker: COMMAND`: the instructor's program judges an output.
import type { Outcome } from "@goldleaf/sandbox";
import {
  actualOutput,
  checkedOutput,
  judgedOutputs,
  judgeOutputs,
  judgeReply,
  notWritten,
} from "#compare";
import type { InstructorCommands } from "#instructor";
import type { Case, Group, Verdict } from "#model";
import { judgeJob } from "./judge-job.ts";

/** Asks the checker about a run that ended normally. The case's other goldens are compared as usual. */
export async function askChecker(
  command: string,
  outcome: Outcome,
  testCase: Case,
  group: Group,
  instructor: InstructorCommands,
): Promise<Verdict> {
  const output = checkedOutput(group.comparison);
  const stdin = actualOutput(outcome, output);
  if (stdin === undefined) return notWritten(outcome, output);
  const job = { ...judgeJob(command, testCase, group, instructor), stdin };
  const verdict = judgeReply(await instructor.run(job), job.limits, "checker");
  return withOtherOutputs({ ...verdict, output }, outcome, testCase, group);
}

/**
 * A verdict that earns points stands only if the output files that the checker did not judge are also
 * right.
 */
export function withOtherOutputs(
  verdict: Verdict,
  outcome: Outcome,
  testCase: Case,
  { comparison }: Group,
): Verdict {
  if (verdict.status !== "passed" && !verdict.credit) return verdict;
  const outputs = judgedOutputs(testCase, comparison).filter(
    (name) => name !== checkedOutput(comparison),
  );
  const others = judgeOutputs(outcome, { ...testCase, own: undefined }, { ...comparison, outputs });
  return others.status === "passed" ? verdict : others;
}
