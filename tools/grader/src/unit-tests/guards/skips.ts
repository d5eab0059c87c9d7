// Makes skipped tests visible to staff. A test that the solution skips counts for nobody, and its
// points go to the other tests.

import { GraderError } from "@goldleaf/base";
import type { Group } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import { missingLibrary } from "../frameworks/reported-tests.ts";
import type { Skip } from "../run/discover.ts";
import type { PlainRun } from "../run/run-plain.ts";

/**
 * Throws if a test was skipped because a library is missing. That is a fault of the machine, and not
 * what the instructor meant.
 */
export function requireLibraries(skipped: Skip[], group: Group): void {
  const skip = skipped.find(({ lacks }) => lacks);
  if (skip === undefined) return;
  throw new GraderError(
    `group ${group.name}: with the solution, ${skip.name} is skipped because the sandbox does not have ${skip.lacks}.\nInstall that library for the whole system, name its folder with --toolchain DIR, or take the test out.`,
  );
}

/** The plain command also reports tests that our driver never starts, such as disabled ones. */
export function skippedNames(
  skipped: Skip[],
  plain: PlainRun | undefined,
  tests: UnitTest[],
  group: Group,
): string[] {
  const ours = [...tests, ...skipped.flatMap(({ test }) => test ?? [])];
  const keys = new Set(ours.map((test) => plain?.command.keyOf(test)));
  const others = (plain?.results ?? [])
    .filter(({ key, outcome }) => outcome === "skipped" && !keys.has(key))
    .map((result) => ({ name: result.name, lacks: missingLibrary([result]) }));
  requireLibraries(others, group);
  // A skip that only our driver names is a whole file or class, whose tests the plain command has
  // already listed.
  const own = others.length > 0 ? skipped.filter(({ test }) => test) : skipped;
  return [...new Set([...own, ...others].map(({ name }) => name))];
}
