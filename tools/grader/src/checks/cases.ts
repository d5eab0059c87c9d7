// `cases: DIR`: a check for each folder in DIR.

import { mapSettled } from "@goldleaf/base";
import pMap from "p-map";
import { text } from "#assignment";
import type { Program } from "#build";
import {
  actualOutput,
  expectsSomething,
  judgedOutputs,
  judgeEnding,
  picksPieces,
  showsSomething,
} from "#compare";
import type { Case, CheckResult, Group, Trial } from "#model";
import { domainOf } from "./input-domain.ts";
import { defineKind } from "./kind.ts";
import { resultOfTrial, resultOfTrouble } from "./results.ts";

export const cases = defineKind({
  key: "cases",
  keys: { cases: text.describe("A folder of cases. Each folder in it is a check.") },
  needs: ({ cases }) => ({ run: true, cases }),

  async prepare(_, group, context) {
    const { reference, workers } = context;
    const all = await mapSettled(group.source.cases, workers, (testCase) =>
      inferMayThrow(testCase, group, reference),
    );
    return {
      checks: all.map(({ name }) => ({ name, weight: 1 })),
      cases: all,
      domain: domainOf(all, group, context),
      async passesAll({ cases: runner }) {
        const trials: Trial[] = [];
        for (const testCase of all) {
          trials.push(await runner.try(testCase, group, { instruments: [] }));
          if (trials.at(-1)?.verdict.status !== "passed") return false;
        }
        return trials
          .map(silentProgramCheck(trials, group))
          .every(({ verdict }) => verdict.status === "passed");
      },
      async run(student) {
        const attempt = (testCase: Case) =>
          student.cases
            .try(testCase, group)
            .catch((error) => resultOfTrouble(testCase.name, error));
        const ends = await pMap(all, attempt, { concurrency: student.workers });
        const failIfSilent = silentProgramCheck(ends.filter(isTrial), group);
        return ends.map((end) =>
          isTrial(end) ? resultOfTrial(end.testCase.name, failIfSilent(end)) : end,
        );
      },
    };
  },
});

const isTrial = (end: Trial | CheckResult): end is Trial => "verdict" in end;

/** Where the reference answers bad input with an uncaught exception, a student's program may too. */
export async function inferMayThrow<T extends Case>(
  testCase: T,
  group: Group,
  reference: Program | undefined,
): Promise<T> {
  const asksForError = typeof testCase.exitCode === "number" && testCase.exitCode !== 0;
  if (!asksForError || testCase.mayThrow !== undefined || !reference) return testCase;
  const job = reference.jobFor(testCase, group);
  const outcome = await reference.run(job, { group });
  const passes = (mayThrow: boolean) =>
    !judgeEnding(outcome, { ...testCase, mayThrow }, group.comparison, job.limits);
  return { ...testCase, mayThrow: passes(true) && !passes(false) };
}

/**
 * With `only` or `numbers`, a golden may contain nothing to compare, so a program that prints nothing
 * would match it. Such a case passes only if the program printed exactly the golden, or printed
 * something to compare in another case.
 */
function silentProgramCheck(trials: Trial[], { comparison }: Group): (trial: Trial) => Trial {
  const isSilent =
    picksPieces(comparison) &&
    !trials.some(({ outcome, testCase }) => showsSomething(outcome, testCase, comparison));
  return (trial) => {
    const { testCase, outcome, verdict } = trial;
    if (
      !isSilent ||
      testCase.own?.compare ||
      verdict.status !== "passed" ||
      expectsSomething(testCase, comparison)
    )
      return trial;
    const output = judgedOutputs(testCase, comparison).find(
      (name) => !actualOutput(outcome, name)?.equals(testCase.expected.get(name) as Buffer),
    );
    if (output === undefined) return trial;
    return { ...trial, verdict: { status: "wrong-output", cause: { kind: "no-matches" }, output } };
  };
}
