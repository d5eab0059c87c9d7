import { existsSync } from "node:fs";
import { configName, locateAssignment } from "../assignment/locate.ts";
import { shown } from "../base/paths.ts";
import { verifyAll } from "../grading/verify-all.ts";
import { renderVerify } from "../report/verify-summary.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { bundledAssignments } from "./install.ts";
import { withMachine } from "./machine.ts";
import { deliver, say, tell } from "./output.ts";

export async function run(
  signal: AbortSignal,
  given: string[],
  flags: CommonFlags & { update?: boolean },
) {
  const { group: groupNames = [], seed = publicSeed, update = false } = flags;
  const bundled = bundledAssignments();
  const usual = existsSync(configName) ? ["."] : [...bundled.values()];
  const dirs = new Set(
    (given.length > 0 ? given : usual).map((one) => locateAssignment(one, bundled)),
  );

  // This is the regression test, so it takes nothing from the cache.
  const { report, hasFailures, moves, updates } = await withMachine(
    signal,
    { ...flags, cache: false },
    (machine) => verifyAll([...dirs], machine, { groupNames, seed, update }),
  );
  if (update) {
    const moved = moves.map(({ from, to }) => `Moved ${shown(from)} to ${shown(to)}`);
    const written = updates.map(
      ({ file, isNew }) => `${isNew ? "Wrote" : "Rewrote"} ${shown(file)}`,
    );
    (flags.json ? tell : say)(
      [...moved, written.sort().join("\n") || "No golden changed."].join("\n"),
    );
  }
  await deliver(report, flags, { render: renderVerify, annotateIn: "." });
  return hasFailures ? 1 : 0;
}
