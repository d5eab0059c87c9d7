// `grade check --watch`.
import { setTimeout } from "node:timers/promises";
import { isExpected, reasonOf } from "@goldleaf/base";
import { tell } from "./output.ts";
import { describeRefusal } from "./refusals.ts";

/** The files are polled at this interval, because the system's file events miss saves on a shared disk. */
const pollMs = 300;

interface Watched {
  /**
   * Returns a digest of only the files that are graded, so that a student's own build does not start a
   * run.
   */
  state(): Promise<string>;
  check(signal: AbortSignal): Promise<unknown>;
}

/** Checks now and after every save, until `signal` aborts. A save cancels the run that is in progress. */
export async function checkOnEverySave(
  signal: AbortSignal,
  { state, check }: Watched,
): Promise<never> {
  const stateOrProblem = () => state().catch(reasonOf);
  for (;;) {
    const checked = await stateOrProblem();
    const outdated = new AbortController();
    const either = AbortSignal.any([signal, outdated.signal]);
    const running = check(either)
      .catch((error) => {
        if (!either.aborted && !isExpected(error)) throw error;
        if (!either.aborted) tell(describeRefusal(error) ?? reasonOf(error));
      })
      .then(() => either.aborted || tell("\nWaiting for a save. Ctrl-C ends."));
    try {
      do await setTimeout(pollMs, undefined, { signal });
      while ((await stateOrProblem()) === checked);
    } finally {
      outdated.abort();
      await running;
    }
    if (process.stdout.isTTY) console.clear();
  }
}
