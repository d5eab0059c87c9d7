// Repeats each passed test under `memcheck` or `sanitize`.

import { GraderError } from "@goldleaf/base";
import type { Program } from "#build";
import type { ReadyInstrument } from "#checks";
import { type Instrument, optimising } from "#instruments";
import type { Verdict } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import { type OpenSuite, openSuite } from "./open-suite.ts";
import type { TestSetup } from "./setup.ts";

/** For each test in which an instrument finds a fault, the first such finding. */
export async function watchTests(
  passed: UnitTest[],
  program: Program,
  setup: TestSetup,
): Promise<Map<UnitTest, { verdict: Verdict; instrument: Instrument }>> {
  const { group, context } = setup;
  const isOptimised = Object.values(context.assignment.env).some((value) => optimising.test(value));
  const found = new Map<UnitTest, { verdict: Verdict; instrument: Instrument }>();
  for (const key of passed.length > 0 ? group.instruments : []) {
    const ready = context.instruments.get(key) as ReadyInstrument;
    const { instrument } = ready;
    async function watch({ suite, project, jobFor, choices }: OpenSuite) {
      for (const test of passed.filter((candidate) => !found.has(candidate))) {
        if (suite.unbuilt.has(test.file))
          throw new GraderError(
            `${test.file} could not be built for ${instrument.tool}; grade it by hand`,
          );
        const {
          env: _,
          stopSignal: __,
          ...command
        } = suite.command({ files: [test.file], wanted: [test] });
        const job = instrument.watch(jobFor(command), { leaks: !group.allowsLeaks });
        // The job has one log, and a sanitizer's report is part of it.
        const outcome = await suite.program.run(job, {
          ...choices,
          isCacheable: instrument.hasFinished,
        });
        const verdict = instrument.judge(
          { ...outcome, stderr: outcome.stdout },
          job.limits,
          project.own,
        );
        if (verdict.status !== "passed") found.set(test, { verdict, instrument });
      }
    }
    await watch(
      await openSuite(program, setup, instrument.isTransparent && !isOptimised ? undefined : ready),
    );
  }
  return found;
}
