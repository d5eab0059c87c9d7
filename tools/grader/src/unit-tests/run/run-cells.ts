// Runs a job whose tests import a notebook. The loader writes a line to the results as each statement of
// a cell starts and ends, so the sandbox gives each the limits of one test. If a statement ends the
// process, in whatever way, the job runs again, and the loader fails that statement without running it.

import { decodeFile, type Tree } from "@goldleaf/base";
import { type Job, type Limits, type Outcome, resultsPath, withCpu } from "@goldleaf/sandbox";
import { cellsOfNotebook, loadedNotebooks } from "#languages";
import { type BadEnding, describeEnding, type Status, statusOf } from "#model";
import { readEvents } from "../frameworks/events.ts";
import { endingOf } from "./run-suite.ts";

export type RunJob = (job: Job) => Promise<Outcome>;

type Stops = Record<string, { message: string; status: Status }>;

/** After this many stopped cells, the loader's own timer gives a statement a tenth of the time. */
const patientStops = 8;
const maxStops = 16;
/** The whole job gets the time of a test for each cell, up to this many. */
const maxTimedCells = 40;

const progressLine = /^#cell (.*)\n/gm;

/**
 * `limits` are those of one test. The returned function remembers stopped cells, so that each hang is
 * waited for only once.
 */
export function cellRunner(
  source: Tree,
  limits: Limits,
): (job: Job, run: RunJob) => Promise<Outcome> {
  const cells = [...loadedNotebooks(source).values()].flatMap((bytes) =>
    cellsOfNotebook(decodeFile(bytes)),
  );
  const cellSeconds = Math.min(cells.length, maxTimedCells) * limits.cpuSeconds;
  const known: Stops = {};
  return async (job, run) => {
    if (cells.length === 0 || job.lap === undefined) return run(job);
    const whole = withCpu(job.limits, job.limits.cpuSeconds + cellSeconds);
    const lap = { cpuSeconds: limits.cpuSeconds, wallSeconds: limits.wallSeconds };
    const argv = ["env", `GOLDLEAF_CELL_PROGRESS=${resultsPath}`, ...job.argv];
    for (const stops = { ...known }; ; ) {
      const count = Object.keys(stops).length;
      const seconds = count < patientStops ? undefined : limits.cpuSeconds / 10;
      const env = { ...job.env, GOLDLEAF_CELLS: JSON.stringify({ stops, seconds }) };
      const { outcome, running } = withoutProgress(
        await run({ ...job, argv, env, lap, limits: whole }),
      );
      const isOutOfTime = outcome.cpuSeconds >= whole.cpuSeconds;
      if (!running || running in stops || count >= maxStops || isOutOfTime) return outcome;
      stops[running] = stopOf(endingOf(outcome, limits));
      // A test that loads the notebook itself may give it another input than the next test does.
      const hasTestBegun = readEvents(outcome).some((event) => "test" in event);
      if (!hasTestBegun) Object.assign(known, stops);
    }
  };
}

const stopOf = (ending: BadEnding) => ({
  message: ending.by === "status" ? "ended the whole program with an exit" : describeEnding(ending),
  status: statusOf(ending),
});

/** `running` is the loader's name for the statement during which the process ended, if it did. */
function withoutProgress(outcome: Outcome): { outcome: Outcome; running?: string } {
  if (!Array.isArray(outcome.results)) return { outcome };
  const text = outcome.results.join("");
  return {
    outcome: { ...outcome, results: [Buffer.from(text.replace(progressLine, ""))] },
    running: [...text.matchAll(progressLine)].at(-1)?.[1],
  };
}
