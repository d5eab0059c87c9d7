// Lays a group's tests over a hand-in, and leaves out whatever of the student's could disturb them.

import { filesOf, GraderError, shown, type Tree } from "@goldleaf/base";
import { type BuildOnce, overlay, type Program, shellJob, shellLimits } from "#build";
import { type CheckContext, ownSource } from "#checks";
import { expectedPaths, straySources } from "#intake";
import { filesToAdd, isCacheFolder } from "#languages";
import type { Group } from "#model";
import type { Framework, Lab, LabFiles } from "../frameworks/framework.ts";

/** What is the same for every student of one group. */
export interface TestSetup {
  framework: Framework;
  group: Group;
  context: CheckContext;
  /** The group's files, as they are laid over a hand-in. */
  tests: Tree;
  testFiles: string[];
  /** The instructor's versions of the framework's settings, where `tests` has none. */
  settings: Tree;
}

export async function testSetupOf(
  framework: Framework,
  group: Group,
  context: CheckContext,
): Promise<TestSetup> {
  const { assignment, solution, buildOnce } = context;
  const provided: Tree = new Map(
    [...(group.provide?.tree ?? [])].filter(([path]) => !path.split("/").some(isCacheFolder)),
  );
  const made =
    solution &&
    buildOnce &&
    (await framework.testsFrom?.(assignment.solution?.tree ?? new Map(), buildOnce));
  const tests = new Map([...(made ?? []), ...(framework.layOut?.(provided) ?? provided)]);
  // An instructor may keep the tests among the files that every group gets.
  const candidates = tests.size > 0 ? tests : (assignment.submission.provide?.tree ?? tests);
  const testFiles = [...filesOf(candidates)]
    .filter(([path, bytes]) => framework.isTestFile(path, bytes.toString()))
    .map(([path]) => path);
  if (testFiles.length === 0) {
    const where = framework.testsFrom
      ? "the solution's docstrings have no example"
      : `${group.provide ? shown(group.provide.dir) : "its `provide`"} holds no file with tests for ${framework.title}`;
    throw new GraderError(`group ${group.name}: ${where}`);
  }
  const folders = [assignment.solution ?? assignment.starter, assignment.submission.provide];
  const settings = new Map(
    folders
      .flatMap((folder) => [...(folder?.tree ?? [])])
      .filter(([path]) => framework.settings?.test(path)),
  );
  return { framework, group, context, tests, testFiles, settings };
}

/** The files for the tests, and the `removed` ones of the student's that are not among them. */
export async function labFilesOf(
  program: Program,
  setup: TestSetup,
): Promise<LabFiles & { removed: string[] }> {
  const {
    framework,
    tests,
    testFiles,
    settings,
    context: { assignment },
  } = setup;
  const handedIn = ownSource(program, assignment);
  const added = filesToAdd(handedIn, expectedPaths(assignment));
  const strays = straySources(handedIn, assignment).filter(
    (path) => !added.has(path) && !tests.has(path),
  );
  // With no solution at hand, a student's own manifest is all that there is to build by.
  const isSetting = (path: string) =>
    framework.settings?.test(path) && (assignment.solution || !framework.compiles);
  const removed = [...filesOf(handedIn).keys()].filter(
    (path) =>
      !tests.has(path) &&
      !settings.has(path) &&
      (isSetting(path) ||
        path.startsWith(".goldleaf/") ||
        (!framework.choosesSources && strays.includes(path))),
  );
  const base = framework.compiles ? program.recipe.source : (await program.build()).tree;
  const kept = new Map([...base].filter(([path]) => !removed.includes(path)));
  const given = new Map([...settings, ...tests]);
  const own = new Map(
    [...handedIn].filter(
      ([path]) => kept.has(path) && !given.has(path) && !(added.has(path) && !handedIn.has(path)),
    ),
  );
  return {
    tree: overlay(kept, given),
    own,
    expected: expectedPaths(assignment),
    strays,
    testFiles,
    removed,
  };
}

/** `scripts` are an instrument's own wrappers for the compilers. */
export function labOf(
  files: LabFiles,
  program: Program,
  { group, context }: TestSetup,
  scripts?: Record<string, string>,
): Lab {
  const { assignment } = context;
  const buildOnce = context.buildOnce as BuildOnce;
  const limits = shellLimits(assignment.limits, { ...group.limits, seconds: undefined });
  return {
    ...files,
    buildOnce: (source, line) => buildOnce(source, line, scripts),
    programWith: (added, line, warmUp) =>
      program.withPart({
        source: overlay(files.tree, added),
        build: line === undefined ? undefined : shellJob(line, limits),
        warmUp:
          warmUp === undefined ? undefined : async () => (await buildOnce(new Map(), warmUp)).made,
        scripts: { ...program.recipe.scripts, ...scripts },
      }),
  };
}
