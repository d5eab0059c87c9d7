// Runs a framework's plain command, which is its own runner without our driver.

import { withCpu } from "@goldleaf/sandbox";
import { type Program, runLimits, shellLimits } from "#build";
import { firstErrors } from "#languages";
import { badEnding, describeEnding } from "#model";
import type { PlainCommand, PlainResult } from "../frameworks/framework.ts";
import { maxResultsBytes, reportsIn } from "../frameworks/reported-tests.ts";
import { commandOfLine } from "../frameworks/shell-line.ts";
import { startSeconds } from "./open-suite.ts";
import { projectFilesOf, projectOf } from "./project.ts";
import type { TestSetup } from "./setup.ts";

export interface PlainRun {
  command: PlainCommand;
  results: PlainResult[];
  /** Why there are no results, if there are none. */
  trouble?: string;
}

/** The plain command has one limit for the whole run. It gets the time of this many tests at most. */
const maxTimedTests = 24;

/** Undefined for a shell line, which is its own plain command. */
export async function runPlain(program: Program, setup: TestSetup): Promise<PlainRun | undefined> {
  const { framework, group, context, knownTests } = setup;
  if (framework.plain === undefined) return undefined;
  const files = await projectFilesOf(program, setup);
  const command = framework.plain(files);
  const given = { ...context.assignment.limits, ...group.limits };
  const testSeconds = given.seconds * Math.min(knownTests?.length ?? maxTimedTests, maxTimedTests);
  // A compiler needs more time and memory than a test may take.
  const limits = framework.compiles
    ? withCpu(shellLimits(given), given.buildSeconds + testSeconds)
    : withCpu({ ...runLimits(given), outputKiB: 256 }, startSeconds + testSeconds);
  const job = {
    ...commandOfLine(command.line),
    limits,
    log: true,
    keepsEnd: true,
    maxResultsBytes,
  };
  const project = projectOf(files, program, setup);
  const part = project.programWith((await command.prebuilt?.(project)) ?? new Map());
  const outcome = await part
    .run(job, { group: { ...group, provide: undefined }, skipTimeoutRetry: true })
    .finally(() => part.close());
  const { tests, problem } = reportsIn(outcome);
  const results = command.resultsIn(tests);
  if (results.length > 0) return { command, results };
  const ending = badEnding(outcome, limits);
  const trouble =
    ending && ending.by !== "status"
      ? `it ${describeEnding(ending)}`
      : (problem ?? `it reports no test\n${firstErrors(outcome.stdout)}`.trimEnd());
  return { command, results, trouble };
}
