import { existsSync } from "node:fs";
import { shown } from "@goldleaf/base";
import { configName, locateAssignment } from "#assignment";
import { renderVerify } from "#report";
import { verifyAll } from "#workflows";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { bundledAssignments } from "./install.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { deliver, printLine, tell } from "./output.ts";

export async function run(
  invocation: Invocation,
  given: string[],
  flags: CommonFlags & { update?: boolean },
) {
  const { group: groupNames = [], seed = publicSeed, update = false } = flags;
  const bundled = bundledAssignments();
  const usual = existsSync(configName) ? ["."] : [...bundled.values()];
  const dirs = new Set(
    (given.length > 0 ? given : usual).map((name) => locateAssignment(name, bundled)),
  );

  // This is the regression test, so it takes nothing from the cache.
  const { report, hasFailures, moves, updates } = await withMachine(
    invocation,
    { ...flags, cache: false },
    (machine) => verifyAll([...dirs], machine, { groupNames, seed, update }),
  );
  if (update) {
    const moved = moves.map(({ from, to }) => `Moved ${shown(from)} to ${shown(to)}`);
    const written = updates.map(
      ({ file, isNew }) => `${isNew ? "Wrote" : "Rewrote"} ${shown(file)}`,
    );
    (flags.json ? tell : printLine)(
      [...moved, written.sort().join("\n") || "No golden changed."].join("\n"),
    );
  }
  deliver(report, flags, { render: renderVerify, annotateIn: "." });
  return hasFailures ? 1 : 0;
}
