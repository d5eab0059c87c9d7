// Builds one program's tests, and gives the means to run them under the group's limits.

import { MiB } from "@goldleaf/base";
import { type Job, withCpu } from "@goldleaf/sandbox";
import { type Program, runLimits } from "#build";
import type { ReadyInstrument } from "#checks";
import type { Command, LabFiles } from "../frameworks/framework.ts";
import { labFilesOf, labOf, type TestSetup } from "./lab.ts";
import type { SuiteRunner } from "./run-suite.ts";

export interface OpenSuite extends SuiteRunner {
  lab: LabFiles & { removed: string[] };
  jobFor(command: Command, tests?: number): Job;
}

/** Starting a framework is not the student's doing, so it has this much time of its own. */
const startSeconds = 20;
const maxResultsBytes = 16 * MiB;

/** The solution is asked for several times, and `verify` has no cache from which to take its build. */
const opened = new WeakMap<Program, Map<string, Promise<OpenSuite>>>();

/** Calls `work` with the suite, whose sandboxes are freed with the program's. `watcher` is an instrument that needs its own build. */
export async function withSuite<T>(
  program: Program,
  setup: TestSetup,
  work: (suite: OpenSuite) => Promise<T>,
  watcher?: ReadyInstrument,
): Promise<T> {
  const known = opened.get(program) ?? new Map<string, Promise<OpenSuite>>();
  const key = `${setup.group.name}\0${watcher?.instrument.key}`;
  const opening = known.get(key) ?? openSuite(program, setup, watcher);
  opened.set(program, known.set(key, opening));
  return work(await opening);
}

async function openSuite(
  program: Program,
  setup: TestSetup,
  watcher?: ReadyInstrument,
): Promise<OpenSuite> {
  const { framework, group, context } = setup;
  const lab = await labFilesOf(program, setup);
  const suite = await framework.build(labOf(lab, program, setup, watcher?.variant.scripts));
  const limits = runLimits({ ...context.assignment.limits, ...group.limits });
  function jobFor({ reportsLive, ...command }: Command, tests = 1): Job {
    const job = {
      ...command,
      log: true,
      keepsEnd: true,
      maxResultsBytes,
      limits: { ...limits, outputKiB: Math.max(256, limits.outputKiB) },
    };
    if (!reportsLive) return job;
    const { cpuSeconds, wallSeconds } = limits;
    // Loading a file and setting up a class each get the time of a test.
    return {
      ...job,
      lap: { cpuSeconds, wallSeconds },
      limits: withCpu(job.limits, startSeconds + 3 * (tests + 1) * cpuSeconds),
    };
  }
  // The group's files are part of this program already.
  const choices = { group: { ...group, provide: undefined } };
  return {
    suite,
    lab,
    limits,
    jobFor,
    run: (command, tests, rerun) =>
      suite.program.run(jobFor(command, tests), { ...choices, rerun }),
  };
}
