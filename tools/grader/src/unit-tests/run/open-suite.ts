// Builds one program's tests, and provides a way to run them under the group's limits.

import { partOf } from "@goldleaf/base";
import { type Job, type Outcome, withCpu } from "@goldleaf/sandbox";
import { type Program, type RunChoices, runLimits } from "#build";
import type { ReadyInstrument } from "#checks";
import type { Command } from "../frameworks/framework.ts";
import { maxResultsBytes } from "../frameworks/reported-tests.ts";
import { patchedSuite } from "./patched-build.ts";
import { type LaidOutFiles, projectFilesOf, projectOf } from "./project.ts";
import { cellRunner } from "./run-cells.ts";
import type { SuiteRunner } from "./run-suite.ts";
import type { TestSetup } from "./setup.ts";

export interface OpenSuite extends SuiteRunner {
  project: LaidOutFiles;
  jobFor(command: Command, tests?: number): Job;
  /** These choices give a job the group's files, and make its run as secret as the group. */
  choices: RunChoices;
  /** Runs a job of the suite's program with `choices`, and any `more`. */
  runJob(job: Job, more?: RunChoices): Promise<Outcome>;
}

/** The framework gets this much extra time to start, which is not charged to the student. */
export const startSeconds = 20;

/**
 * Open suites are remembered, because the solution's is needed several times and `verify` has no build
 * cache.
 */
const opened = new WeakMap<Program, Map<string, Promise<OpenSuite>>>();

/**
 * The suite's sandboxes are freed together with the program's. `watcher` is an instrument that needs its
 * own build.
 */
export async function openSuite(
  program: Program,
  setup: TestSetup,
  watcher?: ReadyInstrument,
): Promise<OpenSuite> {
  const known = opened.get(program) ?? new Map<string, Promise<OpenSuite>>();
  const key = `${setup.key}\0${watcher?.instrument.key}`;
  const opening = known.get(key) ?? buildSuite(program, setup, watcher);
  opened.set(program, known.set(key, opening));
  const open = await opening;
  return { ...open, project: { ...open.project, knownTests: setup.knownTests } };
}

async function buildSuite(
  program: Program,
  setup: TestSetup,
  watcher?: ReadyInstrument,
): Promise<OpenSuite> {
  const { framework, group, context, original } = setup;
  const project = await projectFilesOf(program, setup);
  const earlier = original && (await openSuite(program, original.setup)).suite;
  const built = earlier && framework.keepsBuilt && (await earlier.program.build()).tree;
  const kept = built && partOf(built, (path) => framework.keepsBuilt?.test(path) === true);
  const suite =
    (earlier && (await patchedSuite(earlier, original))) ??
    (await framework.build(projectOf(project, program, setup, watcher?.variant.scripts, kept)));
  const limits = suite.limits ?? runLimits({ ...context.assignment.limits, ...group.limits });
  const totalSeconds = group.source.keys.totalSeconds as number | undefined;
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
      limits: withCpu(
        job.limits,
        startSeconds +
          Math.min(3 * (tests + 1) * cpuSeconds, totalSeconds ?? Number.POSITIVE_INFINITY),
      ),
    };
  }
  const choices = { group: { ...group, provide: suite.provide } };
  const runCells = cellRunner(program.recipe.source, limits);
  const runJob = (given: Job, more?: RunChoices) =>
    runCells(given, (job) => suite.program.run(job, { ...choices, ...more }));
  return {
    suite,
    project,
    limits,
    totalSeconds,
    jobFor,
    choices,
    runJob,
    run: (command, tests, rerun) => runJob(jobFor(command, tests), { rerun }),
  };
}
