// `grade check --watch`.
import { setTimeout } from "node:timers/promises";
import { isExpected, reasonOf } from "@goldleaf/base";
import { tell } from "./output.ts";
import { describeRefusal } from "./refusals.ts";

/** The files are read again at this pace. The system's events miss saves on a shared disk. */
const pollMs = 300;

interface Watched {
  /** Stands for the files that are graded, so that a build of the student's own starts no run. */
  state(): Promise<string>;
  check(signal: AbortSignal): Promise<unknown>;
}

/** Checks now and after every save, until `signal` aborts. A save ends the run that it outdates. */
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
