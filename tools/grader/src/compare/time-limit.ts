// A regular expression can backtrack almost endlessly on output that its author did not expect.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { GraderError, MiB } from "@goldleaf/base";

/** Throws if `search` takes too long for this much `text`. No verdict can be given then. */
export function withTimeLimit<T>(text: string, search: () => T): T {
  // With this, a pattern that backtracks without end is run again by an engine that never does. That
  // engine takes only the simpler patterns.
  setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");
  const seconds = Math.min(10, 2 + Math.floor(text.length / MiB));
  try {
    return runInNewContext("search()", { search }, { timeout: seconds * 1000 });
  } catch {
    throw new GraderError(`the pattern gave up on this output after ${seconds} s`);
  }
}
