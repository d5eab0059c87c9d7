// Runs a test that has passed once more, under `memcheck` or `sanitize`.

import { GraderError } from "@goldleaf/base";
import type { Program } from "#build";
import type { ReadyInstrument } from "#checks";
import type { Instrument } from "#instruments";
import type { Verdict } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { TestSetup } from "./lab.ts";
import { type OpenSuite, withSuite } from "./open-suite.ts";

/** For each test in which an instrument finds a fault, the first such finding. */
export async function watchTests(
  passed: UnitTest[],
  program: Program,
  setup: TestSetup,
): Promise<Map<UnitTest, { verdict: Verdict; instrument: Instrument }>> {
  const { group, context } = setup;
  const found = new Map<UnitTest, { verdict: Verdict; instrument: Instrument }>();
  for (const key of passed.length > 0 ? group.instruments : []) {
    const ready = context.instruments.get(key) as ReadyInstrument;
    const { instrument } = ready;
    async function watch({ suite, lab, jobFor }: OpenSuite) {
      for (const test of passed.filter((one) => !found.has(one))) {
        if (suite.unbuilt.has(test.file))
          throw new GraderError(
            `${test.file} could not be built for ${instrument.tool}; grade it by hand`,
          );
        const {
          env: _,
          stopSignal: __,
          ...command
        } = suite.command({ files: [test.file], wanted: [test], quick: false });
        const job = instrument.watch(jobFor(command), { leaks: !group.allowsLeaks });
        const choices = {
          group: { ...group, provide: undefined },
          isCacheable: instrument.hasFinished,
        };
        // The job has one log, and a sanitizer's report is part of it.
        const outcome = await suite.program.run(job, choices);
        const verdict = instrument.judge(
          { ...outcome, stderr: outcome.stdout },
          job.limits,
          lab.own,
        );
        if (verdict.status !== "passed") found.set(test, { verdict, instrument });
      }
    }
    await withSuite(program, setup, watch, instrument.isTransparent ? undefined : ready);
  }
  return found;
}
