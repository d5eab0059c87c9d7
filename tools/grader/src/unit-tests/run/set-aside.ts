// Which of a student's files a group of unit tests does without. Any other file stays, used or not.

import { posix } from "node:path";
import { filesOf, type Tree } from "@goldleaf/base";
import type { BuildOnce } from "#build";
import { isManifest } from "#languages";
import { providedFiles } from "#model";
import type { TestSetup } from "./setup.ts";

/** Those that would configure the framework, or take the place of a library that it or the tests import. */
export async function filesToSetAside(
  submitted: Tree,
  expected: string[],
  { framework, group, context, tests, settings }: TestSetup,
): Promise<string[]> {
  const { assignment, buildOnce } = context;
  const own = [...filesOf(submitted)].filter(([path]) => !tests.has(path) && !settings.has(path));
  // Where the course has no manifest, the student's own is all that there is to build by.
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
