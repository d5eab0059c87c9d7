// Tries the new calls on one program, and reports the smallest failure that can be confirmed.
import type { News, Script } from "@goldleaf/inputs";
import type { Program } from "#build";
import { resultOf } from "#checks";
import type { CheckResult } from "#model";
import type { CallCase, CallCases } from "./call-cases.ts";
import type { CallJudge } from "./call-judge.ts";
import { smallestCase } from "./smallest-case.ts";

/** The most failures of one program to examine while looking for one that can be reported. */
const maxTried = 8;

interface CallCheck {
  name: string;
  cases: CallCase[];
  judge: CallJudge;
  maker: CallCases;
  newsOf(script: Script): News[];
}

export async function checkCalls(
  program: Program,
  { name, cases, judge, maker, newsOf }: CallCheck,
): Promise<CheckResult> {
  const failures = await judge.failures(program, cases);
  if (failures === undefined) return resultOf(name, "skipped", { kind: "calls-not-made" });
  for (const first of failures.slice(0, maxTried)) {
    // A call that was stopped is not shrunk, because each attempt that hangs would cost a whole time
    // limit.
    const shrunk = first.got.stopped
      ? undefined
      : await smallestCase(first.testCase, maker, newsOf, async (smaller) => {
          const [failure] = (await judge.failures(program, [smaller])) ?? [];
          const failsAlike =
            failure && !failure.got.stopped && !failure.got.raised === !first.got.raised;
          return {
            failure: failsAlike ? failure : undefined,
            seconds: failure?.got.stopped ? 2 : 0,
          };
        });
    for (const { testCase } of shrunk ? [shrunk, first] : [first]) {
      const failure = await judge.failureAlone(program, testCase);
      if (failure && (await maker.isSound(failure.testCase))) return judge.resultOf(failure);
    }
  }
  return resultOf(name, "passed");
}
