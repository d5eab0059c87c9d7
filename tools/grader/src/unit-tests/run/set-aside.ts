// Decides which of a student's files are left out when unit tests run. Every other file stays, whether
// or not it is used.

import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import type { BuildOnce } from "#build";
import { isManifest } from "#languages";
import { providedFiles } from "#model";
import type { TestSetup } from "./setup.ts";

/** Lists the files that would configure the framework, or replace a library that it or the tests import. */
export async function filesToSetAside(
  submitted: Tree,
  expected: string[],
  { framework, group, context, tests, settings }: TestSetup,
): Promise<string[]> {
  const { assignment, buildOnce } = context;
  const own = [...filesOf(submitted)].filter(([path]) => !tests.has(path) && !settings.has(path));
  // If the course provides no manifest, the student's own is needed for the build.
  const hasManifest = [...tests.keys(), ...settings.keys()].some(isManifest);
  const isNeeded = (path: string) =>
    framework.compiles && !hasManifest && (isManifest(path) || !assignment.solution);
  const extra = new Map(own.filter(([path]) => !expected.includes(path)));
  const impostors = await framework.impostors?.({
    expected,
    extra,
    wanted: new Map(own.filter(([path]) => !extra.has(path))),
    given: providedFiles(assignment, group),
    solution: assignment.solution && filesOf(assignment.solution.tree),
    buildOnce: buildOnce as BuildOnce,
  });
  return own
    .map(([path]) => path)
    .filter(
      (path) =>
        (framework.settings?.test(path) && !isNeeded(path)) ||
        framework.setsAside?.test(path) ||
        posix.dirname(path).split("/")[0] === ".goldleaf" ||
        impostors?.includes(path),
    );
}
